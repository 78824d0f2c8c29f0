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

/* The position of the start of ROW. */
struct position row_position(const struct text *text, const struct row *row);

/* Rows that belong together: the glyph rows of a case, or its display. */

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

/* The first stroke where a seven-segment digit has none of its kind; or NULL. */
const char *block_misplaced_stroke(const struct block *block);

/* Fills in the digits of GLYPHS, which has its size, from glyph rows with any margin. */
bool block_read_glyphs(const struct text *text, const struct block *block, struct glyphs *glyphs,
                       struct diag *diag);

/* A display as its file has it. A drawing may have empty rows, which look like padding. */

/* The rows of a display, with what it takes to read them. */
struct display_source {
    const struct text *text;
    const struct row *rows; /* those that are not empty */
    size_t count;
    size_t last_gap;
    const struct glyphs *glyphs;
    unsigned toggles;
    const char *table;
};

bool source_is_drawn(const struct display_source *source);

/* Whether there are enough rows, with the empty lines among them if they are a drawing. */
bool source_is_whole(const struct display_source *source);

/* Sets a drawing's rows in BLOCK, below ABOVE empty ones. False if the file does not allow that. */
bool source_place_rows(const struct display_source *source, size_t above, struct block *block);

/* Whether the top row has so many uprights that it cannot be that of seven-segment digits. */
bool source_has_solid_top(const struct display_source *source);

/* The display in BLOCK, which has no margin; or NULL. */
struct display *source_read(const struct display_source *source, const struct block *block,
                            struct diag *diag);
