/*
 * Telling whether the undecoded bytes in a case or an answer file could change its result. In a
 * comment, or in a title above the data, they cannot. Where a label can stand they might be one,
 * and the answer or the case that goes with it would not be checked.
 */
#pragma once

#include "base/diag.h"
#include "text/examples.h"

/* Fails if what might be a label is below the first data of TEXT, which has these EXAMPLES. */
bool undecoded_check_examples(const struct text *text, const struct examples *examples,
                              const struct data_syntax *syntax, struct diag *diag);

/* For an answer that lacks values: fails if a line of TEXT might be a label that has them. */
bool undecoded_check_values(const struct text *text, struct diag *diag);

/* Adds TEXT, with each line that has undecoded bytes cut down to what follows the last of them. */
void undecoded_strip(struct span text, struct buf *out);
