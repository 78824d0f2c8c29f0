/* The rules of every puzzle, for a case whose puzzle is not known until it is read. */
#pragma once

#include "solvers/registry.h"

struct rulebook {
    const struct solver *solver; /* NULL to go by the content */
    bool strict;
    struct rules rules[MAX_SOLVERS];
};

static inline const struct rules *rules_for(const struct rulebook *book,
                                            const struct solver *solver)
{
    return &book->rules[solver_index(solver)];
}
