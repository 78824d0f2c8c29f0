/* The gaps in a coverage, in words. */
#pragma once

#include "solvers/coverage.h"

/* Adds what is missing for a CHECK that has a gap: "no case has direction 8". */
void gap_describe(const struct coverage *coverage, size_t check, struct buf *out);

/*
 * Lists all the gaps for a person. Those of one feature share a sentence, "no case has sum 6 or
 * 24", and those that follow from a broader one are left out.
 */
struct strings gaps_describe(const struct coverage *coverage);
