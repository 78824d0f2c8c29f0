/* Rows of cells, as in a spreadsheet or a statement. They are a list of lists of scalars. */
#pragma once

#include "tables/table.h"
#include "tables/yaml.h"
#include "text/decode.h"

/* Starts a row at the end of ROWS. */
void cells_add_row(struct node *rows);

/* Adds a cell to the last of ROWS. */
void cells_printf(struct node *rows, const char *format, ...) PRINTF_LIKE(2);

/* Whether CELL is plain digits, for a number from LEAST to MOST. */
bool cell_is_number(const struct node *cell, uint64_t least, uint64_t most, uint64_t *number);

/* Tables in files that are not YAML: from a spreadsheet, a statement or a case. */

/* Whether BYTES, from the file NAME, are meant as YAML, though they may have a mistake. */
bool convert_is_needless(struct span bytes, const char *name, const struct table_types *types);

/* Fills in the type, description and values of TABLE from BYTES. */
bool convert_table(struct span bytes, const struct table_types *types, struct table *table,
                   struct diag *diag);

/* If the file NAME clearly holds a table to convert, says how in DIAG. Else leaves DIAG alone. */
bool convert_suggest(struct span bytes, const char *name, const struct table_types *types,
                     struct diag *diag);
