extends: seven-segment
glyphs:
  7: [" _ ", "| |", "  |"]
