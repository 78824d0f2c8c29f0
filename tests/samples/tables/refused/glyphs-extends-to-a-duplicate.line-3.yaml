extends: codevita
glyphs:
  0: ["..#", "..#", "..#"]
