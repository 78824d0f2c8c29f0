name: lottery
limits:
  memory: 64
validator_flags: case_sensitive
