/* A display that is drawn with _ and |, where space alone tells a margin or an empty row. */
#pragma once

#include "solvers/toggle/rows.h"

/* Reads a whole drawing, with a warning if it seems damaged. NULL if it reads in two ways. */
struct display *drawn_read(const struct display_source *source, struct diag *diag);
