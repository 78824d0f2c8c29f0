/* Deciding by its content what a file is, where its name does not settle that. */
#pragma once

#include "grade/row.h"

/* For a file that could not be read whole. If not even its start can be, its name decides. */
bool classify_may_be_a_case(struct grading *grading);

/* Reports a file that has no case, and whose name or content is that of an answer. */
void classify_lone_answer(struct grading *grading);

/* Skips a file that is not a case, unless it looks like an answer. */
void classify_other_file(struct grading *grading, const char *reason);

/* Whether the file's name or its answer file makes it a case, whatever it contains. */
bool classify_must_be_a_case(struct grading *grading);

/* With no solver to recognise its content, a file is a case by its name alone. */
bool classify_is_raw_case(const struct found_file *found);
