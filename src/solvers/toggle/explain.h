/* Helpers for drawing and describing glyphs, shared by explanations and by the `tables` command. */
#pragma once

#include "base/drawing.h"
#include "solvers/toggle/glyphs.h"

/* Adds a figure of COUNT CELLS, of the size of GLYPHS and numbered from FIRST. */
struct figure *draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count,
                           size_t first, struct drawing *drawing);

/* Adds ITEM to the last line of OUT after a space, or starts an indented line if that is full. */
void add_wrapped(const char *item, struct buf *out);

/* Adds a line that names the lights that turn CELL into the glyph of DIGIT. */
void add_toggles(const struct glyphs *glyphs, const struct glyph *cell, unsigned digit,
                 struct buf *out);
