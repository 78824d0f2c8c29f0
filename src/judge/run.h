/* Building every program of a class and running it on its cases, on several workers. */
#pragma once

#include "judge/marks/marks.h"
#include "sandbox/mounts.h"

struct run_options {
    const struct languages *languages;
    struct mounts *mounts;
    const char *cache_folder; /* NULL for none */
    size_t jobs;              /* 0 for the processors available */
    uint64_t time_ms;         /* 0 for each test set's own */
    uint64_t memory_mib;      /* likewise */

    /* Called on the caller's thread with each total in turn, as soon as it is complete. */
    bool (*on_total)(const struct author_total *total, void *context, struct diag *diag);
    void *context;
};

/*
 * Completes every total that is planned in BOOK. Fails if the judge itself does, or ON_TOTAL. If a
 * compiler or an interpreter is missing, no program is run.
 */
bool run_class(struct gradebook *book, const struct run_options *options, struct diag *diag);
