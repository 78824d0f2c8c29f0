# A table for ninegrid: use it with --payouts FILE.
# ninegrid-tables(5) has the rules.
format: 1
# description: What it is for

# sum: payout. Every sum from 6 to 24 appears once.
payouts:
  6: 9000
  7: 36
  8: 720
  9: 360
  10: 80
  11: 252
  12: 108
  13: 72
  14: 54
  15: 180
  16: 72
  17: 180
  18: 119
  19: 36
  20: 306
  21: 1080
  22: 144
  23: 1800
  24: 3600
