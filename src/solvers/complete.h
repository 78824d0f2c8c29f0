/* Filling the gaps in a coverage with few generated cases. */
#pragma once

#include "solvers/coverage.h"

/* Takes a case, which lasts only for the call. FILLS lists the checks that it is there for. */
typedef void case_taker(const struct puzzle *puzzle, const char *fills, void *context);

/*
 * Gives TAKE cases under RULES that leave COVERAGE with no gap, and of which none could be left
 * out. The same gaps get the same cases.
 */
void coverage_complete(struct coverage *coverage, const struct rules *rules, case_taker *take,
                       void *context);
