/* Hints: the likely cause of each failure, given only if no simpler cause fits as well. */
#pragma once

#include "judge/cases.h"
#include "judge/marks/verdict.h"

/* Sets the hint of each of the RESULTS that has one. There is one for each case, or a single CE. */
void hints_add(const struct program *program, const struct test_set *set, struct result results[]);
