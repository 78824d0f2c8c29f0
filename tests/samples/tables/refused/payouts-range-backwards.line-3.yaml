payouts:
  default: 0
  24-20: 1
