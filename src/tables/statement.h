/* The table that a statement has in its text, which applies to its examples. */
#pragma once

#include "tables/table.h"

struct statement_table {
    enum table_search result;
    const struct table *table; /* if it was found */
    size_t line;               /* likewise */
    struct diag diag;          /* if it is faulty */
};

/*
 * Looks for a table of TYPE in TEXT. Cases outlive their files, so the table is never freed, and
 * all statements with the same values share one. This is thread-safe.
 */
void statement_find_table(const struct text *text, const struct table_type *type,
                          struct statement_table *found);

/* Whether the table that was FOUND has the values of NAMED. DIAG gives the first difference. */
bool statement_agrees_with(const struct statement_table *found, const struct table *named,
                           struct diag *diag);
