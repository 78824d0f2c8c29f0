/* Running every program of a roster on its cases, on the worker pool. */
#pragma once

#include "judge/gradebook.h"

struct sitting {
    const struct roster *roster;
    const struct view *view;
    struct gradebook *book;
    size_t jobs;         /* 0 for the processors available */
    uint64_t time_ms;    /* 0 for the statement's */
    uint64_t memory_mib; /* likewise */
    bool quiet;
};

/* False, after saying why, if the judge itself failed. */
bool sitting_run(const struct sitting *sitting);
