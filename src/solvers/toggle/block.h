/* Rows that belong together: the glyph rows of a case, or its display. */
#pragma once

#include "solvers/toggle/rows.h"

struct block {
    struct row rows[GLYPH_MAX_SIDE];
    unsigned height;
};

/* The HEIGHT rows from FIRST on. */
struct block block_of(const struct row *first, unsigned height);

/*
 * A drawing's margin is the space that all its rows start with, less any dark columns of its first
 * digit, which is WIDTH wide. So it is one of these, in bytes.
 */
struct margins {
    size_t least;
    size_t most;
};

struct margins block_margins(const struct block *block, unsigned width);

struct block block_without_margin(const struct block *block, size_t margin);

/* Takes COUNT spaces or tabs from the start of ROW, which has them unless it is empty. */
void row_unindent(struct row *row, size_t count);

/* The first stroke where a seven-segment digit has none of its kind; or NULL. */
const char *block_misplaced_stroke(const struct block *block);

/* Checks that BLOCK is a display of cells WIDTH wide, and counts them. */
bool block_measure(const struct text *text, const struct block *block, unsigned width,
                   size_t *length, struct diag *diag);

/* Fills in the digits of GLYPHS, which has its size, from glyph rows with any margin. */
bool block_read_glyphs(const struct text *text, const struct block *block, struct glyphs *glyphs,
                       struct diag *diag);
