/* Finding the payout table in a spreadsheet or a statement. */
#pragma once

#include "tables/table.h"

/* The `find` function of payouts_type. */
enum table_search payouts_find(const struct text *text, void *values, size_t *line,
                               struct diag *diag);
