#include "judge/task.h"

#include "judge/tools.h"

#include <assert.h>
#include <stdlib.h>

size_t task_run_count(const struct task *task)
{
    size_t count = 0;
    for (size_t i = 0; i < task->trial_count; i++)
        count += task->trials[i].testset->count;
    return count;
}

static void make_room_for_results(struct task *task)
{
    const struct build *build = &task->build;
    task->results = xcalloc(task->trial_count, sizeof *task->results);
    for (size_t i = 0; i < task->trial_count; i++) {
        task->results[i] = xcalloc(task->trials[i].testset->count, sizeof **task->results);
        if (!build_is_ready(build))
            task->results[i][0] =
                result_rejected(buf_span(&build->reason), buf_span(&build->messages));
    }
}

bool task_build(struct task *task, const struct prepared *prepared, struct diag *diag)
{
    const struct mounts *mounts = task->schedule->mounts;
    build_plan(task->program, mounts, &task->build);
    if (!recall_build(task->cache, &task->key, &task->build)) {
        if (!build_compile(task->program, mounts, prepared, &task->build, diag))
            return diag_in(diag, task->program->path);
        remember_build(task->cache, &task->key, &task->build);
    }
    make_room_for_results(task);
    return true;
}

static struct limits limits_for(const struct task *task, const struct testset *testset)
{
    const struct schedule *schedule = task->schedule;
    return language_limits(task->program->language,
                           schedule->time_ms ? schedule->time_ms : testset->time_limit_ms,
                           schedule->memory_mib ? schedule->memory_mib : testset->memory_limit_mib);
}

/* A sandbox takes as long to start as ten runs, so it is kept while the program leaves no trace. */
static bool run_afresh(const struct task *task, const struct limits *limits, struct span input,
                       struct worker_state *worker, struct diag *diag)
{
    const struct build *build = &task->build;
    const struct launch launch = {.mounts = task->schedule->mounts,
                                  .package = &build->package,
                                  .command = &build->command,
                                  .environment = &build->environment};
    if (worker->task != task)
        sandbox_stop(&worker->sandbox);
    worker->task = task;
    const bool ok = tool_run(&worker->sandbox, &launch, limits, input, &worker->run, diag);
    if (worker->run.outcome.left_traces)
        sandbox_stop(&worker->sandbox);
    return ok;
}

bool task_run(struct task *task, size_t number, struct worker_state *worker, struct diag *diag)
{
    size_t trial = 0;
    while (number >= task->trials[trial].testset->count)
        number -= task->trials[trial++].testset->count;
    assert(trial < task->trial_count && build_is_ready(&task->build));
    const struct testcase *testcase = &task->trials[trial].testset->cases[number];
    const struct span input = buf_span(&testcase->input);
    const struct limits limits = limits_for(task, task->trials[trial].testset);
    const struct digest key =
        task->cache->folder ? key_of_run(&task->key, &limits, input) : task->key;
    if (!recall_run(task->cache, &key, &worker->run)) {
        if (!run_afresh(task, &limits, input, worker, diag))
            return diag_in(diag, task->program->path);
        remember_run(task->cache, &key, &worker->run);
    }
    task->results[trial][number] =
        verdict_of_run(testcase, &worker->run.outcome, &limits, buf_span(&worker->run.output));
    return true;
}

bool task_hand_over(struct task *task, struct diag *diag)
{
    const struct schedule *schedule = task->schedule;
    bool ok = true;
    for (size_t i = 0; ok && i < task->trial_count; i++) {
        ok = schedule->take(&task->trials[i], task->results[i], schedule->context, diag);
        task->results[i] = NULL;
    }
    return ok;
}

void task_free(struct task *task)
{
    for (size_t i = 0; task->results && i < task->trial_count; i++) {
        for (size_t j = 0; task->results[i] && j < task->trials[i].testset->count; j++)
            result_free(&task->results[i][j]);
        free(task->results[i]);
    }
    free(task->results);
    build_free(&task->build);
}

void worker_state_clear(struct worker_state *worker)
{
    sandbox_stop(&worker->sandbox);
    buf_free(&worker->run.output);
    *worker = (struct worker_state){0};
}
