/* Finding the output of an example in the text below its input, with or without a label. */
#pragma once

#include "text/lines.h"

/* Returns the output that REST starts with. A complete one has VALUES values. */
struct span example_output_at(struct span rest, const struct data_syntax *syntax, size_t values);

/* Likewise for the output of LABEL, which starts on that line or in the text BELOW it. */
struct span example_output_of(const struct text_line *label, struct span below,
                              const struct data_syntax *syntax, size_t values);

/* Whether the first line of TEXT looks like the start of an answer that has VALUES values. */
bool starts_an_answer(struct span text, const struct data_syntax *syntax, size_t values);

/* Whether such an answer starts TEXT, or is below one line that could be its label. */
bool answer_follows(struct span text, const struct data_syntax *syntax, size_t values);
