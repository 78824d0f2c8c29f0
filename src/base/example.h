/* An example pasted whole from a statement: its input, then a label, then its output. */
#pragma once

#include "base/text.h"

/* Ends TEXT where its input does. Returns the rest, from the output's label; or nothing. */
struct span example_split(struct text *text);

/* TEXT from the last of its titles that labels an output; or nothing. */
struct span example_from_label(const struct text *text);

/*
 * Narrows the data of TEXT, which starts at the label, to the output: to nothing if the
 * label has none. A whole answer has VALUES values. Fails if another example follows.
 */
bool example_find_output(struct text *text, size_t values, struct diag *diag);
