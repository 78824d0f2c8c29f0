/*
 * Reading tables from files that are not YAML: a spreadsheet, a statement or a case. A line is
 * split into a row of cells, which is held as a YAML list of scalars.
 */
#pragma once

#include "tables/table.h"
#include "tables/yaml.h"
#include "text/decode.h"

/*
 * Splits LINE, which is at AT, at SEPARATOR. Empty cells are left out, and a number in words
 * becomes digits. Free the result with node_free.
 */
struct node cells_split(struct span line, struct position at, char separator);

/*
 * Splits LINE at the first of | tab ; comma and space that gives a ROW which IS_WANTED, and returns
 * that separator. If none does, it returns 0 and ROW is empty.
 */
char cells_split_as(struct span line, struct position at, bool (*is_wanted)(const struct node *row),
                    struct node *row);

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
