/* Running every program of a programs on its cases, on the worker pool. */
#pragma once

#include "base/sink.h"
#include "judge/marking/gradebook.h"

struct schedule {
    const struct programs *programs;
    const struct languages *languages;
    struct mounts *mounts;
    const struct sink *sink;
    struct gradebook *book;
    size_t jobs;         /* 0 for the processors available */
    uint64_t time_ms;    /* 0 for the statement's */
    uint64_t memory_mib; /* likewise */
};

/* False, after saying why, if the judge itself failed. */
bool schedule_run(const struct schedule *schedule);
