/*
 * Reading tables from files that are not YAML: a spreadsheet, a statement or a case. The text is
 * split into rows of cells, which are held as a YAML list of lists of scalars.
 */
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

/* Whether BYTES have a line such as "KEY:" for one of TYPES, and so are meant to be YAML. */
bool convert_finds_yaml_key(struct span bytes, const struct table_types *types);

/* Fills in the type, description and values of TABLE from BYTES. */
bool convert_table(struct span bytes, const struct table_types *types, struct table *table,
                   struct diag *diag);

/* If BYTES, from the file NAME, clearly hold a table, puts the command to convert it in DIAG. */
bool convert_suggest(struct span bytes, const char *name, const struct table_types *types,
                     struct diag *diag);
