payouts: ../tables/y26.yaml
glyphs: ../font.yaml
