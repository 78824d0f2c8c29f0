/* Answers: reading them from files, and saying how one differs from the right one. */
#pragma once

#include "solvers/solver.h"

/*
 * Adds to LINES the values in an answer file, one to a line, as SOLVER would print them.
 * SCRATCH is working space.
 */
bool answer_read(struct span bytes, const struct solver *solver, struct buf *scratch,
                 struct buf *lines, struct diag *diag);

/* Whether A and B have the same values, whatever space is between them. */
bool answer_same_values(struct span a, struct span b);

/*
 * Adds the first difference between the values in OTHER and the RIGHT answer to PUZZLE. VERB says
 * where OTHER is from: "payout: expected 72, but sum 15 pays 180".
 */
void answer_describe_difference(const struct puzzle *puzzle, struct span right, struct span other,
                                const char *verb, struct buf *out);
