payouts: payouts.yaml
