# An invented table that rewards the common sums in the middle.
# Copy this file to make your own; ninegrid-tables(5) has the rules.
format: 1
description: Invented; the middle sums pay best

# sum: payout. Every sum from 6 to 24 appears once.
payouts:
  6: 0
  7: 0
  8: 0
  9: 0
  10: 0
  11: 10
  12: 50
  13: 200
  14: 1,000
  15: 5,000
  16: 1,000
  17: 200
  18: 50
  19: 10
  20: 0
  21: 0
  22: 0
  23: 0
  24: 0
