glyphs: glyphs.yaml
toggles: 2
