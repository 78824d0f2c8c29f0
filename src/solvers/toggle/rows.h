/* Rows of lights, however they are spelt. */
#pragma once

#include "solvers/toggle/display.h"

struct row {
    struct span line;
    bool drawn;    /* with _ and |, so its spaces are dark lights and it may stop short */
    size_t lights; /* in a drawn row, up to its last stroke */
    size_t spaces; /* after that stroke */
    size_t gap;    /* empty lines just above */
};

struct rows {
    struct row items[2 * GLYPH_MAX_SIDE + 1];
    size_t count;
    size_t last_gap; /* empty lines below them all */
};

/* Finds the rows in TEXT that are not empty, MOST at most, which must hold only lights. */
bool rows_read(const struct text *text, const struct glyphs *size, size_t most, struct rows *rows,
               struct diag *diag);

/* Lights line Y of each of CELLS, which are WIDTH wide and long enough, from ROW. */
void row_fill(const struct row *row, unsigned y, unsigned width, struct glyph *cells);

/* The position of the start of ROW. */
struct position row_position(const struct text *text, const struct row *row);

/* Whether C is a light, lit or dark, in some spelling. */
bool is_light(char c);
