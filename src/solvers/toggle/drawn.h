/* A display that is drawn with _ and |, where space alone tells a margin or an empty row. */
#pragma once

#include "solvers/toggle/rows.h"

/* Reads a whole drawing, with a warning if it seems damaged. NULL if it reads in two ways. */
struct display *drawn_read(const struct display_source *source, struct diag *diag);

/* One way to read a drawing. */
struct way {
    struct block block; /* without its margin */
    size_t above;       /* empty rows at its top */
    struct display *display;
    size_t misfit;
};

/* The first stroke that is out of place, if the glyphs have segments; or NULL. */
const char *way_misplaced_stroke(const struct way *way);

/* Gives the display a warning for any sign of damage, or fails where there is no doubt of it. */
bool way_check(const struct display_source *source, const struct way *way, struct diag *diag);
