/* Writing a workbook with libxlsxwriter, from cells that are ready to go into it. */
#pragma once

#include "base/diag.h"

/* The format's limits. */
enum { WORKSHEET_MAX_ROWS = 1048576, CELL_MAX_LENGTH = 32767 };

enum cell_style { CELL_TEXT = 1, CELL_HEADING, CELL_ALARM, CELL_COUNT, CELL_DECIMAL, CELL_STYLES };

struct worksheet {
    const char *name;
    size_t columns;
    size_t *widths;   /* in characters */
    size_t rows;      /* below the header, which stays in view and can filter them */
    struct buf cells; /* in reading order: for each, a byte for its style, its text and a NUL */
};

/* Fails if the library is not installed. */
bool workbook_load_library(struct diag *diag);

/* Puts the bytes of a workbook of these SHEETS in FILE. The library must be loaded. */
bool workbook_write(const struct worksheet sheets[], size_t count, struct buf *file,
                    struct diag *diag);
