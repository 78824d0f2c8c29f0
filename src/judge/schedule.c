/*
 * The workers take their steps from the agenda, in whatever order keeps them busy. Meanwhile the
 * calling thread waits for each program in turn and hands its results over, so nothing that is
 * written depends on the number of workers.
 */
#include "judge/schedule.h"

#include "batch/pool.h"
#include "judge/workload.h"
#include "report/progress.h"

#include <stdlib.h>

/* One worker's whole share of the run, which is a single job to the pool. */
struct worker_status {
    bool failed;
    struct diag diag;
};

static bool build(struct workload *workload, const struct step *step, struct diag *diag)
{
    const struct prepared *prepared =
        step->opening == NO_OPENING ? NULL : &workload->openings[step->opening];
    return task_build(&workload->tasks[step->program],
                      prepared && prepared->file.name ? prepared : NULL, diag);
}

static bool take_step(struct workload *workload, const struct step *step,
                      struct worker_state *worker, struct diag *diag)
{
    struct task *task = &workload->tasks[step->program];
    if (step->kind != STEP_RUN)
        worker_state_clear(worker);
    if (step->kind == STEP_PREPARE)
        prepared_make(&workload->openings[step->opening], task->schedule->mounts);
    else if (step->kind == STEP_BUILD ? !build(workload, step, diag)
                                      : !task_run(task, step->run, worker, diag))
        return false;
    const bool rejected = step->kind == STEP_BUILD && !build_is_ready(&task->build);
    if (agenda_finish(workload->agenda, step, rejected))
        build_free(&task->build);
    return true;
}

static void work(void *job, void *worker, void *context)
{
    struct worker_status *status = job;
    struct workload *workload = context;
    for (struct step step = {0}; !status->failed && agenda_take(workload->agenda, &step);)
        status->failed = !take_step(workload, &step, worker, &status->diag);
    worker_state_clear(worker);
    if (status->failed)
        agenda_stop(workload->agenda);
}

static bool retire(void *job, void *context)
{
    (void)context;
    return !((const struct worker_status *)job)->failed;
}

/* Returns early, but without fault, if a worker has failed. */
static bool hand_over_all(struct workload *workload, const struct sink *sink, struct diag *diag)
{
    struct progress progress = progress_start(sink);
    bool ok = true;
    for (size_t i = 0; ok && i < workload->task_count && !agenda_has_stopped(workload->agenda);) {
        progress_show(&progress, "judging program %zu of %zu: %u%% of all runs done", i + 1,
                      workload->task_count, agenda_percent_done(workload->agenda));
        if (agenda_await(workload->agenda, i))
            ok = task_hand_over(&workload->tasks[i++], diag);
    }
    progress_end(sink);
    return ok;
}

static bool run_workers(struct workload *workload, const struct sink *sink, struct diag *diag)
{
    struct worker_status *statuses = xcalloc(workload->workers, sizeof *statuses);
    struct pool *pool = pool_start(&(struct pool_plan){
        .workers = workload->workers,
        .window = 2, /* so that submitting never waits */
        .context = workload,
        .work = work,
        .worker_size = sizeof(struct worker_state),
        .retire = retire,
        .diag = diag,
    });
    bool ok = true;
    for (size_t i = 0; ok && i < workload->workers; i++)
        ok = pool_submit(pool, &statuses[i]);
    ok = ok && hand_over_all(workload, sink, diag);
    agenda_stop(workload->agenda);
    ok &= pool_finish(pool);
    for (size_t i = 0; i < workload->workers; i++)
        if (statuses[i].failed)
            *diag = statuses[i].diag;
    free(statuses);
    return ok;
}

bool schedule_run(const struct schedule *schedule, struct diag *diag)
{
    struct workload workload;
    const bool ok =
        workload_open(&workload, schedule, diag) && run_workers(&workload, schedule->sink, diag);
    workload_close(&workload, schedule->sink);
    return ok;
}
