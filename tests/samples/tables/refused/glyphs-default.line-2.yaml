glyphs:
  default: ["#"]
