#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>

/* Far less than the default, so that many workers fit under a cap on address space. */
enum { STACK_SIZE = 1024 * 1024 };

struct slot {
    void *job;
    bool done;
};

struct pool {
    struct pool_plan plan;
    pthread_t *threads;
    size_t thread_count;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t job_ready;
    pthread_cond_t oldest_done;
    bool stopped;
    bool finishing;

    /* A ring of jobs. The counts only grow, and retired <= claimed <= submitted. */
    struct slot *slots;
    size_t slot_count;
    size_t submitted;
    size_t claimed;
    size_t retired;
};

static struct slot *slot_at(const struct pool *pool, size_t number)
{
    return &pool->slots[number % pool->slot_count];
}

static void *run_worker(void *argument)
{
    struct pool *pool = argument;
    void *state = xcalloc(1, pool->plan.worker_size);
    pthread_mutex_lock(&pool->lock);
    while (!pool->finishing) {
        if (pool->claimed == pool->submitted) {
            pthread_cond_wait(&pool->job_ready, &pool->lock);
            continue;
        }
        struct slot *slot = slot_at(pool, pool->claimed++);
        if (!pool->stopped) {
            pthread_mutex_unlock(&pool->lock);
            pool->plan.work(slot->job, state, pool->plan.context);
            pthread_mutex_lock(&pool->lock);
        }
        slot->done = true;
        if (slot == slot_at(pool, pool->retired))
            pthread_cond_signal(&pool->oldest_done);
    }
    pthread_mutex_unlock(&pool->lock);
    if (pool->plan.leave)
        pool->plan.leave(state);
    free(state);
    return NULL;
}

struct pool *pool_start(const struct pool_plan *plan)
{
    struct pool *pool = xcalloc(1, sizeof *pool);
    pool->plan = *plan;
    pool->threads = xcalloc(plan->workers, sizeof *pool->threads);
    pool->slot_count = plan->workers * plan->window;
    pool->slots = xcalloc(pool->slot_count, sizeof *pool->slots);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_ready, NULL);
    pthread_cond_init(&pool->oldest_done, NULL);
    return pool;
}

/* Workers start one for each job, so a small run makes few. Any number above none will do. */
static bool add_worker(struct pool *pool)
{
    if (pool->thread_count == pool->plan.workers)
        return true;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const int error =
        pthread_create(&pool->threads[pool->thread_count], &attributes, run_worker, pool);
    pthread_attr_destroy(&attributes);
    if (error == 0)
        pool->thread_count++;
    else if (pool->thread_count > 0)
        pool->plan.workers = pool->thread_count;
    else
        diag_set(pool->plan.diag, NOWHERE, "cannot start a worker thread: %s", strerror(error));
    return pool->thread_count > 0;
}

static void release(const struct pool *pool, void *job)
{
    if (pool->plan.release)
        pool->plan.release(job);
}

/* Retires every job that is ready, and waits until at most IN_FLIGHT are left. Holds the lock. */
static void retire_down_to(struct pool *pool, size_t in_flight)
{
    while (pool->retired < pool->submitted) {
        const struct slot oldest = *slot_at(pool, pool->retired);
        if (!oldest.done && pool->submitted - pool->retired <= in_flight)
            return;
        if (!oldest.done) {
            pthread_cond_wait(&pool->oldest_done, &pool->lock);
            continue;
        }
        const bool stopped = pool->stopped;
        pthread_mutex_unlock(&pool->lock);
        const bool go_on = !stopped && pool->plan.retire(oldest.job, pool->plan.context);
        release(pool, oldest.job);
        pthread_mutex_lock(&pool->lock);
        pool->stopped = !go_on;
        pool->retired++;
    }
}

bool pool_submit(struct pool *pool, void *job)
{
    const bool staffed = add_worker(pool);
    pthread_mutex_lock(&pool->lock);
    if (staffed) {
        *slot_at(pool, pool->submitted++) = (struct slot){.job = job};
        pthread_cond_signal(&pool->job_ready);
        retire_down_to(pool, pool->slot_count - 1);
    } else {
        release(pool, job);
        pool->stopped = true;
    }
    const bool running = !pool->stopped;
    pthread_mutex_unlock(&pool->lock);
    return running;
}

bool pool_finish(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    retire_down_to(pool, 0);
    const bool ok = !pool->stopped;
    pool->finishing = true;
    pthread_cond_broadcast(&pool->job_ready);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->oldest_done);
    pthread_cond_destroy(&pool->job_ready);
    pthread_mutex_destroy(&pool->lock);
    free(pool->slots);
    free(pool->threads);
    free(pool);
    return ok;
}

size_t pool_workers(size_t wanted, size_t files_each)
{
    enum { OTHER_FILES = 20, MAX_WORKERS = 1024 };
    cpu_set_t processors;
    if (wanted == 0)
        wanted = sched_getaffinity(0, sizeof processors, &processors) == 0
                     ? (size_t)CPU_COUNT(&processors)
                     : 1;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        const rlim_t room = files.rlim_cur > OTHER_FILES ? files.rlim_cur - OTHER_FILES : 0;
        wanted = MIN(wanted, room / files_each);
    }
    return MAX(1, MIN(wanted, MAX_WORKERS));
}
