/* Drawing glyphs side by side. */
#pragma once

#include "tables/glyphs.h"

#include "base/style.h"

/* Draws COUNT CELLS of the size of GLYPHS, numbered from FIRST, in bands that fit 80 columns. */
void draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count, size_t first,
                 struct style style, struct buf *out);

/* Adds ITEM to the last line of OUT after a space, or starts an indented line if that is full. */
void add_wrapped(const char *item, struct buf *out);
