description: A cross is worth a little more than a nought
worth: {X: 3, O: 2}
