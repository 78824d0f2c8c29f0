extends: classic
payouts:
  6: 9000
