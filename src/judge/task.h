/* One program on its way from source to results. The cache is asked before any work is done. */
#pragma once

#include "judge/recall.h"
#include "judge/schedule.h"

struct task {
    const struct schedule *schedule;
    struct cache *cache;
    const struct program *program;
    const struct trial *trials;
    size_t trial_count;
    struct digest key; /* of its build, if there is a cache */

    /* These start zeroed. */
    struct build build;
    struct result **results; /* for each trial, once it is built */
};

/* What a worker keeps from one run to the next. Starts zeroed. */
struct worker_state {
    const struct task *task; /* whose sandbox it is */
    struct sandbox sandbox;
    struct run run;
};

/* The runs are numbered through all the trials. */
size_t task_run_count(const struct task *task);

/* These two fail only if the judge does. Several workers may run one task at once. */
bool task_build(struct task *task, const struct prepared *prepared, struct diag *diag);
bool task_run(struct task *task, size_t number, struct worker_state *worker, struct diag *diag);

/* Gives the results of a finished task to whoever scheduled it. */
bool task_hand_over(struct task *task, struct diag *diag);

void task_free(struct task *task);
void worker_state_clear(struct worker_state *worker);
