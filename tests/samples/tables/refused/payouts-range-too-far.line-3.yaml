payouts:
  default: 0
  20-25: 1
