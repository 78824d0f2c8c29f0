/* Sharing the width of a window among the columns of a table. */
#pragma once

#include "report/record.h"

enum { COLUMN_GAP = 2 };

struct layout_column {
    size_t wanted; /* by its widest cell, or its name */
    size_t width;  /* 0 if it is left out or, for one that wraps, goes below the row */
    bool numeric;
};

/* Sets the width of each of the COLUMNS of SHEET, to fit in ROOM. Returns whether any changed. */
bool widths_share(const struct sheet *sheet, struct layout_column columns[], size_t room);
