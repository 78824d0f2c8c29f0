/* Reading answers, and describing how a wrong one differs from the right one. */
#pragma once

#include "solvers/solver.h"

/*
 * Adds to LINES the values in an answer file, one to a line, as SOLVER would print them.
 * ENCODING is as for text_decode, and SCRATCH is working space.
 */
bool answer_read(struct span bytes, const char *encoding, const struct solver *solver,
                 struct buf *scratch, struct buf *lines, struct diag *diag);

/* Like answer_read, for an answer that has been found in a TEXT. */
bool answer_read_text(struct text text, const struct solver *solver, struct buf *lines,
                      struct diag *diag);

/* Whether BYTES can be read as an answer, right or wrong, to any puzzle. */
bool answer_is_recognised(struct span bytes, const char *encoding, struct buf *scratch);

/* Whether BYTES are not UTF-8, and would look like an answer if those bytes were a label. */
bool answer_may_be_undecoded(struct span bytes, const struct solver *solver);

/* Whether BYTES are empty, or are only an answer and a label, and so are safe to replace. */
bool answer_is_bare(struct span bytes, const char *encoding, const struct solver *solver,
                    struct buf *scratch);

/* Whether TEXT starts with a number and is short enough to be an answer with mistakes in it. */
bool answer_is_plausible(struct span text, const struct solver *solver);

/* Whether A and B have the same values, whatever space is between them. */
bool answer_same_values(struct span a, struct span b);

/*
 * Returns where TEXT has its first value that differs from the RIGHT answer, or its last value if
 * it only stops too soon. OTHER is what answer_read_text read from TEXT.
 */
struct position answer_locate_difference(struct text text, const struct solver *solver,
                                         struct span right, struct span other);

/*
 * Adds the first difference between the values in OTHER and the RIGHT answer to PUZZLE. VERB says
 * where OTHER is from: "sum: expected 81, but ..." or "sum: printed 81, but ...". Returns the
 * number of values before it.
 */
size_t answer_describe_difference(const struct puzzle *puzzle, struct span right, struct span other,
                                  const char *verb, struct buf *out);
