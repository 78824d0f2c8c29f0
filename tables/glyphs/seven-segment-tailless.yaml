# Seven segments, with no top bar on the 6 and no bottom bar on the 9.
# Copy this file to make your own; ninegrid-tables(5) has the rules.
format: 1
description: Seven segments, with no tail on 6 or 9

# digit: rows. All ten are one size, and all different.
# Lit: 1 # * X x _ |    Dark: 0 . and space
glyphs:
  0: [" _ ",
      "| |",
      "|_|"]

  1: ["   ",
      "  |",
      "  |"]

  2: [" _ ",
      " _|",
      "|_ "]

  3: [" _ ",
      " _|",
      " _|"]

  4: ["   ",
      "|_|",
      "  |"]

  5: [" _ ",
      "|_ ",
      " _|"]

  6: ["   ",
      "|_ ",
      "|_|"]

  7: [" _ ",
      "  |",
      "  |"]

  8: [" _ ",
      "|_|",
      "|_|"]

  9: [" _ ",
      "|_|",
      "  |"]
