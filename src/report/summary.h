/* The summary that is printed after a batch has been graded. */
#pragma once

#include "base/buf.h"
#include "base/diag.h"

enum status { STATUS_PASS, STATUS_FAIL, STATUS_SOLVED, STATUS_ERROR, STATUSES };

const char *status_name(enum status status);

/* Whether it is `fail` or `error`. */
bool status_is_failure(enum status status);

/* Set the first two members, and leave the rest zeroed. */
struct summary {
    bool name_all;  /* name every failure, and not only the first few */
    bool name_none; /* a table has shown them already */
    size_t counts[STATUSES];
    size_t warned;
    size_t skipped;
    size_t lone_answers; /* among those skipped */
    size_t written;
    struct buf named_failures;
};

/* Where the mistake is, in a malformed case or in an example with a wrong output. */
struct case_fault {
    struct position at; /* NOWHERE if it has no position */
    const char *file;   /* the case file or its answer file */
    bool in_answer;
    bool starts_detail; /* the detail starts with "line L, column C: " */
};

/* Adds "FILE:LINE:COLUMN" for FAULT, which must have a position. */
void fault_add_place(const struct case_fault *fault, struct buf *out);

/* Returns DETAIL without the position of FAULT. */
struct span fault_cause(const struct case_fault *fault, struct span detail);

/* Counts one case, and remembers it if it is a failure to be named. */
void summary_count(struct summary *summary, enum status status, const char *path,
                   const struct case_fault *fault, struct span detail);

size_t summary_cases(const struct summary *summary);

size_t summary_failures(const struct summary *summary);

/* Adds its lines, escaped and styled for standard error. */
void summary_describe(const struct summary *summary, struct buf *out);

void summary_free(struct summary *summary);
