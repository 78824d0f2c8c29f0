payouts:
  default: none
  6-24: 1
