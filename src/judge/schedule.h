/* Building every program and running it on its cases, on several workers. */
#pragma once

#include "base/sink.h"
#include "judge/marking/trial.h"
#include "judge/marking/verdict.h"
#include "judge/sandbox/mounts.h"

struct schedule {
    const struct trial *trials; /* neighbours that have one program share its build */
    size_t count;

    /*
     * Called on the caller's thread, for each trial in order. RESULTS has one for each case, or is
     * a single CE, and now belongs to the callee.
     */
    bool (*take)(const struct trial *trial, struct result results[], void *context,
                 struct diag *diag);
    void *context;

    const struct languages *languages;
    struct mounts *mounts;
    const struct sink *sink;
    const char *cache_folder; /* NULL for none */
    size_t jobs;              /* 0 for the processors available */
    uint64_t time_ms;         /* 0 for each test set's own */
    uint64_t memory_mib;      /* likewise */
};

/* Fails if the judge itself does, or TAKE. If a compiler is missing, no program is run. */
bool schedule_run(const struct schedule *schedule, struct diag *diag);
