extends: codevita
glyphs:
  0: ["███", "█ █", "xxx"]
