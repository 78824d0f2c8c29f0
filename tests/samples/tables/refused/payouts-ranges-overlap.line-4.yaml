payouts:
  default: 0
  6-10: 1
  10-12: 2
