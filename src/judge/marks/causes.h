/* Grouping a program's failures by cause, so that a page shows each mistake once. */
#pragma once

#include "judge/marks/verdict.h"

enum { MAX_EXAMPLES_SHOWN = 5 };

/* Whether the cause of RESULT says more than its verdict does. */
bool result_has_known_cause(const struct result *result);

/* Returns why RESULT failed, in words that other failures with that cause share. */
const char *result_cause(const struct result *result);

/*
 * Fills EXAMPLES with the smallest failing case for each of the first causes among RESULTS, and
 * returns their number. An example is secret only if every case with its cause is.
 */
size_t causes_choose_examples(const struct result results[], size_t count,
                              const struct result *examples[MAX_EXAMPLES_SHOWN]);
