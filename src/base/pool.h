/*
 * The ordered worker pool. Jobs run on any worker, and come back to the submitting thread in the
 * order it submitted them, so nothing that it writes depends on the number of workers.
 */
#pragma once

#include "base/diag.h"

struct pool_plan {
    size_t workers;
    size_t window; /* the most jobs in flight, for each worker */
    void *context;
    struct diag *diag; /* says why, if the pool stops because no worker can start */

    /* On a worker, which has its own zeroed WORKER_SIZE bytes from first job to last. */
    void (*work)(void *job, void *worker, void *context);
    size_t worker_size;
    void (*leave)(void *worker); /* optional */

    /* On the submitting thread. Once RETIRE returns false, jobs are only released. */
    bool (*retire)(void *job, void *context);
    void (*release)(void *job); /* optional */
};

struct pool;

struct pool *pool_start(const struct pool_plan *plan);

/* Queues JOB, and retires those that are ready. False if the pool has stopped. */
bool pool_submit(struct pool *pool, void *job);

/* Retires the remaining jobs and frees POOL. False if it had stopped. */
bool pool_finish(struct pool *pool);

/* WANTED, or the processors available if that is 0, within the limit on open files. */
size_t pool_workers(size_t wanted, size_t files_each);
