/* The state of one file while it is graded, and filling in its row. Only grade/ uses this. */
#pragma once

#include "grade/grade.h"

struct grading {
    struct grade_worker *worker;
    const struct found_file *found;
    const struct dir_settings *settings; /* those of FOUND, or its old rules */
    const char *shared_with;
    struct grading_mode mode;
    struct case_result result;
};

/* Returns the detail of the row, ready for another clause. */
struct buf *row_next_detail(struct grading *grading);

/* Ends the grading of a file that is skipped or faulty. */
void row_give_up(struct grading *grading, enum file_outcome outcome, const char *reason);

/* Makes the row an error. The first mistake gives the row its position. */
void row_set_error(struct grading *grading, const struct diag *diag);

/* Under --strict, the warning makes the row an error. */
void row_add_warning(struct grading *grading, const struct diag *warning);

/* Marks the case as passed, with the solver's answer as the expected one. */
void row_set_pass(struct grading *grading);
