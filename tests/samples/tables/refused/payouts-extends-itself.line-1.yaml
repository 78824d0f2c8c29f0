extends: payouts-extends-itself.line-1.yaml
payouts: {6: 1}
