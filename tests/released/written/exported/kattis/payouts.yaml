# An invented table with no jackpot: the best line is simply the highest.
# Copy this file to make your own; ninegrid-tables(5) has the rules.
format: 1
description: Invented; each sum pays 100 more than the last

# sum: payout. Every sum from 6 to 24 appears once.
payouts:
  6: 100
  7: 200
  8: 300
  9: 400
  10: 500
  11: 600
  12: 700
  13: 800
  14: 900
  15: 1,000
  16: 1,100
  17: 1,200
  18: 1,300
  19: 1,400
  20: 1,500
  21: 1,600
  22: 1,700
  23: 1,800
  24: 1,900
