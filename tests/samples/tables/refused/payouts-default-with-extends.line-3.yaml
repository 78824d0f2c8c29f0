extends: classic
payouts:
  default: 0
