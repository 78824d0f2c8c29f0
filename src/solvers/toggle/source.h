/* A display as its file has it. A drawing may have empty rows, which look like padding. */
#pragma once

#include "solvers/toggle/block.h"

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
