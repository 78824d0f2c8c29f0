# An example of `extends`: the other nine digits come from seven-segment.yaml.
format: 1
description: Seven segments, with a hook on the 7
extends: seven-segment.yaml

glyphs:
  7: [" _ ",
      "| |",
      "  |"]
