/*
 * A job is one program on one case. A worker keeps its sandbox for as long as it is given the same
 * program and that leaves no traces. Builds are queued a few programs ahead, so that workers
 * seldom wait for a compiler.
 */
#include "judge/schedule.h"

#include "base/message.h"
#include "batch/pool.h"
#include "judge/build.h"
#include "judge/marking/hints.h"
#include "judge/sandbox/host.h"
#include "report/progress.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    DEFAULT_TIME_MS = 1000,
    DEFAULT_MEMORY_MIB = 256,
    FILES_PER_WORKER = 16,
    /* Enough that the other workers go on while one waits out a time limit. */
    JOBS_PER_WORKER = 128,
};

/* One program on its way through the pool. */
struct attempt {
    const struct program *program;
    pthread_mutex_t building;
    struct build build;
    struct result *results;
    size_t count; /* of results: one for each case, and at least one */
};

struct job {
    struct attempt *attempt;
    size_t index; /* of the case */
    bool build_only;
    char *failure; /* of the judge */
};

struct worker {
    const struct attempt *attempt; /* whose sandbox it has */
    struct sandbox sandbox;
    struct run run;
};

struct session {
    const struct schedule *schedule;
    struct progress progress;
};

static struct limits limits_for(const struct schedule *schedule, const struct program *program)
{
    const struct solver *solver = program->testset->solver;
    const uint64_t time_ms = schedule->time_ms ? schedule->time_ms : solver->time_limit_ms;
    const uint64_t mib = schedule->memory_mib ? schedule->memory_mib : solver->memory_limit_mib;
    return language_limits(program->language, time_ms ? time_ms : DEFAULT_TIME_MS,
                           mib ? mib : DEFAULT_MEMORY_MIB);
}

static bool run_case(const struct schedule *schedule, const struct job *job, struct worker *worker,
                     struct diag *diag)
{
    const struct attempt *attempt = job->attempt;
    const struct build *build = &attempt->build;
    const struct testcase *testcase = &attempt->program->testset->cases[job->index];
    const struct limits limits = limits_for(schedule, attempt->program);
    struct sandbox *sandbox = &worker->sandbox;
    const struct launch launch = {schedule->mounts, &build->package, &build->command, NULL, {0}};
    if (worker->attempt != attempt)
        sandbox_stop(sandbox);
    worker->attempt = attempt;
    if ((!sandbox->running && !sandbox_start(sandbox, &launch, diag)) ||
        !sandbox_run(sandbox, &limits, buf_span(&testcase->input), &worker->run, diag) ||
        build_tool_failed(&build->command, &worker->run.outcome, diag))
        return false;
    if (worker->run.outcome.left_traces)
        sandbox_stop(sandbox);
    attempt->results[job->index] =
        verdict_of_run(testcase, &worker->run.outcome, &limits, buf_span(&worker->run.output));
    return true;
}

static void work(void *subject, void *worker, void *context)
{
    const struct session *run = context;
    struct job *job = subject;
    struct attempt *attempt = job->attempt;
    pthread_mutex_lock(&attempt->building);
    if (attempt->build.state == BUILD_WAITING)
        build_program(attempt->program, run->schedule->mounts, &attempt->build);
    pthread_mutex_unlock(&attempt->building);

    struct diag diag;
    if (attempt->build.state == BUILD_FAILED)
        job->failure = xstrdup(buf_string(&attempt->build.reason));
    else if (attempt->build.state == BUILD_READY && !job->build_only &&
             !run_case(run->schedule, job, worker, &diag))
        job->failure = xstrdup(diag.text);
}

static void leave(void *subject)
{
    struct worker *worker = subject;
    sandbox_stop(&worker->sandbox);
    buf_free(&worker->run.output);
}

static void empty(struct attempt *attempt)
{
    for (size_t i = 0; attempt->results && i < attempt->count; i++)
        result_free(&attempt->results[i]);
    free(attempt->results);
    attempt->results = NULL;
    build_free(&attempt->build);
}

static bool mark(struct gradebook *book, struct attempt *attempt)
{
    if (attempt->build.state == BUILD_READY) {
        hints_add(attempt->program->testset, attempt->results);
    } else {
        attempt->results->verdict = VERDICT_CE;
        buf_add(&attempt->results->detail, buf_span(&attempt->build.reason));
    }
    const bool ok = gradebook_add(book, attempt->program, attempt->results);
    empty(attempt);
    return ok;
}

static bool retire(void *subject, void *context)
{
    struct session *run = context;
    const struct job *job = subject;
    struct gradebook *book = run->schedule->book;
    if (job->failure) {
        say_about(job->attempt->program->path, "%s", job->failure);
        return false;
    }
    if (job->build_only)
        return true;
    progress_show(&run->progress, "judging program %zu of %zu, case %zu of %zu", book->count + 1,
                  run->schedule->programs->count, job->index + 1, job->attempt->count);
    return job->index + 1 < job->attempt->count || mark(book, job->attempt);
}

static void release(void *subject)
{
    struct job *job = subject;
    free(job->failure);
    free(job);
}

static bool submit(struct pool *pool, struct job job)
{
    struct job *copy = xmalloc(sizeof *copy);
    *copy = job;
    return pool_submit(pool, copy);
}

static bool submit_all(struct pool *pool, struct attempt attempts[], size_t count, size_t ahead)
{
    size_t built = 0;
    for (size_t i = 0; i < count; i++) {
        for (; built < count && built < i + ahead; built++)
            if (!submit(pool, (struct job){.attempt = &attempts[built], .build_only = true}))
                return false;
        attempts[i].results = xcalloc(attempts[i].count, sizeof *attempts[i].results);
        for (size_t index = 0; index < attempts[i].count; index++)
            if (!submit(pool, (struct job){.attempt = &attempts[i], .index = index}))
                return false;
    }
    return true;
}

bool schedule_run(const struct schedule *schedule)
{
    struct diag diag;
    if (!host_try_sandbox(schedule->mounts, &diag)) {
        say("%s", diag.text);
        return false;
    }
    const struct programs *programs = schedule->programs;
    struct session run = {schedule, progress_start(schedule->book->reports->sink)};
    struct attempt *attempts = xcalloc(programs->count, sizeof *attempts);
    for (size_t i = 0; i < programs->count; i++) {
        const struct program *program = &programs->items[i];
        attempts[i] = (struct attempt){.program = program,
                                       .building = PTHREAD_MUTEX_INITIALIZER,
                                       .count = program->language ? program->testset->count : 1};
    }
    const size_t workers = pool_workers(schedule->jobs, FILES_PER_WORKER);
    struct diag no_worker = {0};
    struct pool *pool = pool_start(&(struct pool_plan){
        .workers = workers,
        .window = JOBS_PER_WORKER,
        .context = &run,
        .diag = &no_worker,
        .work = work,
        .worker_size = sizeof(struct worker),
        .leave = leave,
        .retire = retire,
        .release = release,
    });
    bool ok = submit_all(pool, attempts, programs->count, workers);
    ok &= pool_finish(pool);
    if (no_worker.text[0])
        say_failure(&no_worker);
    progress_end(run.progress.sink);
    for (size_t i = 0; i < programs->count; i++)
        empty(&attempts[i]);
    free(attempts);
    return ok;
}
