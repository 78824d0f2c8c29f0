/* Looking for another table that explains wrong answers. */
#pragma once

#include "cases/settings.h"

/* An available table, and how well it explains the answers that are wrong under the one in use. */
struct other_table {
    struct table *table;
    size_t fits; /* wrong answers that it gives */
    size_t misses;
    size_t numeric_fits; /* a word such as Invalid can fit under any table, so it proves little */
    bool contradicted;   /* it disagrees with an answer that is correct now */
};

/* For one puzzle. Start with it zeroed. */
struct other_tables {
    struct other_table *items;
    size_t count;
    size_t wrong_answers; /* how many of each were tried */
    size_t right_answers;
};

/* EXPECTED is the stored answer of PUZZLE, and RIGHT tells whether it is correct under SETTINGS. */
void other_tables_try(struct other_tables *tables, const struct puzzle *puzzle,
                      const struct dir_settings *settings, struct span expected, bool right);

/* Returns the table that explains most of the wrong answers, beyond chance; or NULL. */
const struct other_table *other_tables_best(const struct other_tables *tables);

/* If another table explains the wrong answers, adds a clause that names it, after "; ". */
void other_tables_describe(const struct other_tables *tables, struct buf *out);

void other_tables_free(struct other_tables *tables);
