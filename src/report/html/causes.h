/* A class's failures, grouped by cause: by hint where there is one, and otherwise by verdict. */
#pragma once

#include "report/judged.h"

/* Starts zeroed. */
struct causes {
    struct cause *items;
    size_t count;
};

/* Counts the failures of PROGRAM, which is the NUMBER-th of the page, from 1. */
void causes_count(struct causes *causes, const struct author_record *author,
                  const struct program_record *program, size_t number);

/* Call it after the last program, and before the two below. */
void causes_rank(struct causes *causes);

void causes_add_commonest(struct buf *out, const struct causes *causes);
void causes_add_section(struct buf *out, const struct causes *causes);

void causes_free(struct causes *causes);
