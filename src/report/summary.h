/* The closing summary of a graded batch. */
#pragma once

#include "base/buf.h"

enum status { STATUS_PASS, STATUS_FAIL, STATUS_SOLVED, STATUS_ERROR, STATUSES };

const char *status_name(enum status status);

/* Starts zeroed. */
struct summary {
    size_t counts[STATUSES];
    size_t warned;
    size_t skipped;
    size_t written;
    struct buf first_failures;
};

/* Counts one case, and remembers it if it is among the first to fail. */
void summary_count(struct summary *summary, enum status status, const char *path,
                   struct span detail);

size_t summary_cases(const struct summary *summary);

/* The cases that are `fail` or `error`. */
size_t summary_failures(const struct summary *summary);

/* Prints it on standard error. */
void summary_print(const struct summary *summary);

void summary_free(struct summary *summary);
