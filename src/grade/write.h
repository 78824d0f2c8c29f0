/* Writing the answer file of a case, for --write-answers. */
#pragma once

#include "grade/row.h"

void write_new_answer(struct grading *grading);

void write_over_answer(struct grading *grading);
