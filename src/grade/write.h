/* Writing the answer file of a case, for --write-answers. */
#pragma once

#include "grade/row.h"

/* For a case that has been solved and has no answer file. */
void write_new_answer(struct grading *grading);

/* For a case whose answer file has been read and is not right. Other text is never replaced. */
void write_over_answer(struct grading *grading);
