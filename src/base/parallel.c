#include "base/parallel.h"

#include "base/alloc.h"
#include "base/pool.h"

#include <stdlib.h>
#include <sys/param.h>

enum { STEPS_PER_JOB = 128, JOBS_PER_WORKER = 4 };

struct parallel_loop {
    bool (*step)(uint64_t index, const void *context, struct diag *diag);
    const void *context;
    struct diag *diag;
};

struct step_range {
    uint64_t next;
    uint64_t end;
    struct diag diag; /* of step NEXT, if the range was not finished */
};

static void run_range(void *job, void *worker, void *context)
{
    (void)worker;
    const struct parallel_loop *loop = context;
    struct step_range *range = job;
    while (range->next < range->end && loop->step(range->next, loop->context, &range->diag))
        range->next++;
}

static bool check_range(void *job, void *context)
{
    const struct parallel_loop *loop = context;
    const struct step_range *range = job;
    if (range->next == range->end)
        return true;
    *loop->diag = range->diag;
    return false;
}

bool parallel_for(uint64_t count, size_t jobs,
                  bool (*step)(uint64_t index, const void *context, struct diag *diag),
                  const void *context, struct diag *diag)
{
    struct parallel_loop loop = {step, context, diag};
    if (count <= STEPS_PER_JOB) {
        struct step_range all = {.end = count};
        run_range(&all, NULL, &loop);
        return check_range(&all, &loop);
    }
    struct pool *pool = pool_start(&(struct pool_plan){
        .workers = pool_workers(jobs, 1),
        .window = JOBS_PER_WORKER,
        .context = &loop,
        .diag = diag,
        .work = run_range,
        .retire = check_range,
        .release = free,
    });
    bool running = true;
    for (uint64_t first = 0; running && first < count; first += STEPS_PER_JOB) {
        struct step_range *range = xmalloc(sizeof *range);
        range->next = first;
        range->end = MIN(count, first + STEPS_PER_JOB);
        running = pool_submit(pool, range);
    }
    return pool_finish(pool);
}
