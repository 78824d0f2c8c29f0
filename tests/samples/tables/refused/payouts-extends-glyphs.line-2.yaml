payouts: {6: 1}
extends: codevita
