/* One case on its way through a grader: what grade.c and answer_file.c share. */
#pragma once

#include "batch/grade.h"

struct task {
    struct grader *grader;
    const struct find *find;
    const char *partner;
    struct grading_mode mode;
    struct grade grade;
};

/* Each of these adds to the row's detail. */
void task_give_up(struct task *task, enum fate fate, const char *reason);
void task_fail(struct task *task, const struct diag *diag);

/* Under --strict, the warning makes the row an error. */
void task_warn(struct task *task, const struct diag *warning);

/* Leaves the grader's answer as what was expected. */
void task_pass(struct task *task);

/* Reads the answer file into the grader, or makes the row an error. */
bool task_read_answer_file(struct task *task);

/* Compares the grader's answer with the answer file, and writes that file as WRITE says. */
void task_check_answer_file(struct task *task, enum write_answers write);

/* Compares it with what the grader has as expected. */
void task_compare(struct task *task);
