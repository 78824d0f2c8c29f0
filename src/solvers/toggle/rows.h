/* Rows of lights, however they are spelt. */
#pragma once

#include "solvers/toggle/display.h"

struct row {
    struct span line;
    bool drawn; /* with _ and |, so its spaces are dark lights and it may stop short */
    size_t lights;
};

/* The two numbers of rows that a case can have. */
struct row_counts {
    size_t alone;       /* a display without glyph rows */
    size_t with_glyphs; /* half of these are glyph rows */
};

struct rows {
    struct row items[2 * GLYPH_MAX_SIDE + 1];
    size_t count;
};

/* Finds and checks the rows in TEXT, for glyphs WIDTH wide. There will be one of COUNTS of them. */
bool rows_read(const struct text *text, struct row_counts counts, unsigned width, struct rows *rows,
               struct diag *diag);

/* Lights line Y of each of CELLS, which are WIDTH wide and long enough, from ROW. */
void row_fill(const struct row *row, unsigned y, unsigned width, struct glyph *cells);

/* The position of the start of ROW. */
struct position row_position(const struct text *text, const struct row *row);

/* Whether C is a light, lit or dark, in some spelling. */
bool is_light(char c);
