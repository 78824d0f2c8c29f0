# The seven segments of a calculator digit, each in one cell of a 3x3 grid.
# Copy this file to make your own; ninegrid-tables(5) has the rules.
format: 1
description: A true seven-segment display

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

  6: [" _ ",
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
      " _|"]
