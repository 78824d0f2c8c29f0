/* Comparing the solver's answer with each answer that is stored for a case. */
#pragma once

#include "grade/row.h"

/* Reads the answer file into the worker, or makes the row an error. */
bool compare_read_file(struct grading *grading);

/* Compares the solver's answer with the answer file. Returns false if the file is unreadable. */
bool compare_with_file(struct grading *grading);

/* Compares the solver's answer with the output that a pasted example contains. */
void compare_with_pasted(struct grading *grading, const struct parsed_case *parsed);

/* The answer file comes first, but a pasted output or another file must not contradict it. */
void compare_with_others(struct grading *grading, const struct parsed_case *parsed);

/* Whether a case that is malformed was only made for other rules. */
bool compare_fits_old_rules(const struct grading *grading, const struct solver *solver);
