extends: codevita
glyphs:
  7: ["##", ".#"]
