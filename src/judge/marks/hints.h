/* Hints: the likely cause of each failure, given only where no duller one fits as well. */
#pragma once

#include "judge/cases.h"
#include "judge/marks/verdict.h"

/* Sets the hint of each of the RESULTS that has one. There is one for each case, or a single CE. */
void hints_add(const struct trial *trial, struct result results[]);

/* For hints.c: a habit that no contest judge accepts, whatever the problem. NULL if none shows. */
const char *habit_of_source(const struct program *program, const struct result *rejection);
const char *habit_of_ending(const struct program *program, const struct result *result);
const char *habit_of_files(const struct program *program, const struct result *result,
                           bool mostly_fails);

/* Whether OUTPUT has the values of ANSWER in their order, and words besides. SOLVER may be NULL. */
bool habit_has_prompts(struct span answer, struct span output, const struct solver *solver);
