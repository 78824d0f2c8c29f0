/* Finding and reading rows of lights, written with 1 and 0, with # and dots, or with _ and |. */
#pragma once

#include "solvers/toggle/display.h"

struct light_row {
    struct span line;
    bool drawn;    /* it uses _ and |, so its spaces are dark lights and it can end early */
    size_t lights; /* in a drawn row, up to its last stroke */
    size_t spaces; /* after that stroke */
    size_t gap;    /* empty lines just above */
};

struct light_rows {
    struct light_row items[2 * GLYPH_MAX_SIDE + 1];
    size_t count;
    size_t last_gap; /* empty lines below them all */
};

/* Finds the non-empty rows in TEXT. Fails if there are more than MOST, or one is not all lights. */
bool rows_read(const struct text *text, const struct glyphs *size, size_t most,
               struct light_rows *rows, struct diag *diag);

/* Whether the first HEIGHT of ROWS could be glyph rows. If so, sets the size of GLYPHS. */
bool rows_could_be_glyphs(const struct light_rows *rows, size_t height, struct glyphs *glyphs);

/* The position of the start of ROW. */
struct position row_position(const struct text *text, const struct light_row *row);

/* Rows that belong together: the glyph rows of a case, or its display. */

struct block {
    struct light_row rows[GLYPH_MAX_SIDE];
    unsigned height;
};

/* The HEIGHT rows from FIRST on. */
struct block block_of(const struct light_row *first, unsigned height);

/*
 * A drawing's margin is the indentation that all its rows share, minus any dark columns of its
 * first digit, which is WIDTH wide. This is the range that the margin can have, in bytes.
 */
struct margins {
    size_t least;
    size_t most;
};

struct margins block_margins(const struct block *block, unsigned width);

struct block block_without_margin(const struct block *block, size_t margin);

/* Returns the first stroke that is out of place for a seven-segment digit, or NULL. */
const char *block_misplaced_stroke(const struct block *block);

/* Fills in the digits of GLYPHS, which has its size, from glyph rows with any margin. */
bool block_read_glyphs(const struct text *text, const struct block *block, struct glyphs *glyphs,
                       struct diag *diag);

/* The rows of a display as the file has them, with what is needed to read them. */
struct display_source {
    const struct text *text;
    const struct light_row *rows; /* those that are not empty */
    size_t count;
    size_t last_gap;
    const struct glyphs *glyphs;
    unsigned toggles;
    const char *table;
};

bool source_is_drawn(const struct display_source *source);

/* Whether there are enough rows. In a drawing, empty lines can count as rows. */
bool source_is_complete(const struct display_source *source);

/*
 * Places a drawing's rows in BLOCK, below ABOVE empty ones. Fails if the file does not allow that.
 */
bool source_place_rows(const struct display_source *source, size_t above, struct block *block);

/* Whether the top row has too many vertical strokes to belong to seven-segment digits. */
bool source_has_solid_top(const struct display_source *source);

/* Reads the display in BLOCK, which has no margin. Returns NULL on failure. */
struct display *source_read(const struct display_source *source, const struct block *block,
                            struct diag *diag);
