extends: missing.yaml
payouts: {6: 1}
