/* A class's failures, grouped by cause: by hint where there is one, and otherwise by verdict. */
#pragma once

#include "report/judged.h"

struct cause {
    enum verdict verdict;
    char *text;
    bool is_a_mistake; /* and not just "wrong answer" or "no program" */
    size_t programs;
    size_t runs;
    size_t last_program; /* the number of the last one counted */
    struct buf authors;  /* links to the first few */
};

/* Starts zeroed. */
struct causes {
    struct cause *items;
    size_t count;
};

/* Counts the failures of PROGRAM, which is the NUMBER-th of the page, from 1. */
void causes_count(struct causes *causes, const struct author_record *author,
                  const struct program_record *program, size_t number);

/* Puts the commonest first. Returns the commonest mistake, or else cause; NULL if none. */
const struct cause *causes_rank(struct causes *causes);

void causes_add_section(struct buf *out, const struct causes *causes);

void causes_free(struct causes *causes);
