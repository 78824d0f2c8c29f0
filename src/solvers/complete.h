/* Choosing a few generated cases that fill the gaps in a suite's coverage. */
#pragma once

#include "solvers/coverage.h"

/* Receives a case, which is valid only during the call. FILLS names the checks that it fills. */
typedef void case_taker(const struct puzzle *puzzle, const char *fills, void *context);

/*
 * Calls TAKE with cases under RULES that together fill every gap in COVERAGE, and none of which is
 * redundant. The same gaps always get the same cases.
 */
void coverage_complete(struct coverage *coverage, const struct rules *rules, case_taker *take,
                       void *context);
