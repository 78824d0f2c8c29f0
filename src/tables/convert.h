/* Tables in files that are not YAML: from a spreadsheet, a statement or a case. */
#pragma once

#include "tables/table.h"

/* Whether BYTES, from the file NAME, are meant as YAML, though they may have a mistake. */
bool convert_is_needless(struct span bytes, const char *name, const struct table_types *types);

/* Fills in the type, description and values of TABLE from BYTES. */
bool convert_table(struct span bytes, const struct table_types *types, struct table *table,
                   struct diag *diag);

/* If the file NAME clearly holds a table to convert, says how in DIAG. Else leaves DIAG alone. */
bool convert_suggest(struct span bytes, const char *name, const struct table_types *types,
                     struct diag *diag);
