/* Rows of cells, as in a spreadsheet or a statement. They are a list of lists of scalars. */
#pragma once

#include "base/text.h"
#include "tables/yaml.h"

/*
 * Splits TEXT, which may be CSV, tab-separated, Markdown or set out with spaces. Empty cells and
 * rows are left out, and a number in words becomes digits. Free the result with node_free.
 */
struct node cells_read(const struct text *text);

/* Starts a row at the end of ROWS. */
void cells_add_row(struct node *rows);

/* Adds a cell to the last of ROWS. */
void cells_printf(struct node *rows, const char *format, ...) PRINTF_LIKE(2);

/* Whether CELL is plain digits, for a number from LEAST to MOST. */
bool cell_is_number(const struct node *cell, uint64_t least, uint64_t most, uint64_t *number);
