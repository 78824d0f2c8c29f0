# Digits for a small dot matrix.
# Copy this file to make your own; ninegrid-tables(5) has the rules.
format: 1
description: Small square digits, 3 wide and 5 high

# digit: rows. All ten are one size, and all different.
# Lit: 1 # * X x _ |    Dark: 0 . and space
glyphs:
  0: ["###",
      "#.#",
      "#.#",
      "#.#",
      "###"]

  1: [".#.",
      "##.",
      ".#.",
      ".#.",
      "###"]

  2: ["###",
      "..#",
      "###",
      "#..",
      "###"]

  3: ["###",
      "..#",
      ".##",
      "..#",
      "###"]

  4: ["#.#",
      "#.#",
      "###",
      "..#",
      "..#"]

  5: ["###",
      "#..",
      "###",
      "..#",
      "###"]

  6: ["###",
      "#..",
      "###",
      "#.#",
      "###"]

  7: ["###",
      "..#",
      ".#.",
      ".#.",
      ".#."]

  8: ["###",
      "#.#",
      "###",
      "#.#",
      "###"]

  9: ["###",
      "#.#",
      "###",
      "..#",
      "###"]
