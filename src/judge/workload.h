/* All that a schedule comes to, found out before any program is built. */
#pragma once

#include "judge/agenda.h"
#include "judge/task.h"

/* It must not move once it is open. */
struct workload {
    struct cache cache;
    struct task *tasks;
    size_t task_count;
    struct prepared *openings; /* those that are worth preparing */
    size_t opening_count;
    struct agenda *agenda; /* of those tasks and openings, by their numbers */
    size_t workers;
};

/* Checks the compilers and the sandbox too. Close WORKLOAD even after a failure. */
bool workload_open(struct workload *workload, const struct schedule *schedule, struct diag *diag);

void workload_close(struct workload *workload, const struct sink *sink);
