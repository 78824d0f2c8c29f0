/* Reading a display that is drawn with _ and |, in which spaces can be dark lights or a margin. */
#pragma once

#include "solvers/toggle/rows.h"

/* Reads a complete drawing, and warns if it seems damaged. Returns NULL if it is ambiguous. */
struct display *drawn_read(const struct display_source *source, struct diag *diag);
