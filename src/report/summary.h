/* The summary that is printed after a batch has been graded. */
#pragma once

#include "base/buf.h"

enum status { STATUS_PASS, STATUS_FAIL, STATUS_SOLVED, STATUS_ERROR, STATUSES };

const char *status_name(enum status status);

/* Whether it is `fail` or `error`. */
bool status_is_failure(enum status status);

/* Set NAME_ALL, and leave the rest zeroed. */
struct summary {
    bool name_all; /* name every failure, and not only the first few */
    size_t counts[STATUSES];
    size_t warned;
    size_t skipped;
    size_t lone_answers; /* among those skipped */
    size_t written;
    struct buf named_failures;
};

/* Counts one case, and remembers it if it is a failure to be named. */
void summary_count(struct summary *summary, enum status status, const char *path,
                   struct span detail);

size_t summary_cases(const struct summary *summary);

size_t summary_failures(const struct summary *summary);

/* Adds its lines, escaped and styled for standard error. */
void summary_describe(const struct summary *summary, struct buf *out);

void summary_free(struct summary *summary);
