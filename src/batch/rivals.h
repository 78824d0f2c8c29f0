/* The other tables in reach, and whether they explain the answers that are wrong under this one. */
#pragma once

#include "solvers/rulebook.h"

struct rival {
    struct table *table;
    size_t fits; /* these two count wrong answers */
    size_t misses;
    size_t numbers;    /* of the fits: a word can be the answer under any table */
    bool contradicted; /* by an answer that is right as it is */
};

/* Starts zeroed. */
struct rivals {
    struct rival *items;
    size_t count;
    size_t wrong_answers;
    size_t right_answers;
};

/* Weighs the answer that is EXPECTED of PUZZLE, which was read under BOOK, and is RIGHT or not. */
void rivals_try(struct rivals *rivals, const struct puzzle *puzzle, const struct rulebook *book,
                struct span expected, bool right);

/* The table that fits most of the wrong answers, and not just by chance; or NULL. */
const struct rival *rivals_best(const struct rivals *rivals);

void rivals_free(struct rivals *rivals);
