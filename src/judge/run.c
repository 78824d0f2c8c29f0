/*
 * Each program is a task: it is built, and then run on each case. Steps are not taken in order,
 * since a worker would then wait for another's compiler. A free worker takes the first of these:
 *
 *   1. a header to precompile, as many builds gain from it;
 *   2. the next run of its own program, for which it already has a sandbox;
 *   3. a build that is not waiting for its header;
 *   4. a run of another worker's program, so that they all finish together;
 *   5. any build, without its header, which is better than waiting.
 *
 * Meanwhile the calling thread waits for each author in turn, so nothing that is written depends on
 * the number of workers.
 */
#include "judge/run.h"
#include "base/alloc.h"
#include "base/pool.h"
#include "judge/build.h"
#include "judge/cache.h"
#include "report/progress.h"
#include "sandbox/host.h"
#include "sandbox/mounts.h"
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

enum { FILES_PER_WORKER = 16 };

struct header {
    struct pch pch;
    bool ready; /* or it has failed */
};

struct task {
    const struct program *program;
    struct mark *marks; /* one for each puzzle that it is tried on */
    size_t mark_count;
    struct digest key;     /* of its build, if there is a cache */
    struct header *header; /* NULL if it starts with none that is precompiled */
    struct build build;

    /* The lock guards these. The runs are numbered through all the marks. */
    enum task_state { TASK_WAITING, TASK_BUILDING, TASK_RUNNING, TASK_DONE } state;
    size_t runs;
    size_t taken;
    size_t finished;
};

struct step {
    enum step_kind { STEP_PRECOMPILE, STEP_BUILD, STEP_RUN } kind;
    struct task *task;
    struct header *header; /* to make, or to build with */
    size_t run;
};

struct class_run {
    const struct run_options *options;
    struct gradebook *book;
    struct cache cache;
    struct task *tasks;
    size_t task_count;
    struct header *headers;
    size_t header_count;
    size_t workers;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    size_t headers_taken;
    size_t first_waiting; /* no task before this one needs a build */
    size_t first_open;    /* no task before this one has a step left to take */
    bool stopped;
    bool failed;
    struct diag failure;
};

/* What a worker keeps from one run to the next. */
struct worker {
    const struct task *task; /* whose sandbox it is */
    struct sandbox sandbox;
    struct execution execution;
};

/* Choosing a step. The caller holds the lock. */

static bool take_run(struct task *task, struct step *step)
{
    if (task->state != TASK_RUNNING || task->taken == task->runs)
        return false;
    *step = (struct step){STEP_RUN, task, .run = task->taken++};
    return true;
}

static bool take_any_run(struct class_run *run, struct step *step)
{
    for (size_t i = run->first_open; i < run->task_count; i++)
        if (take_run(&run->tasks[i], step))
            return true;
    return false;
}

static bool take_build(struct class_run *run, bool even_without_header, struct step *step)
{
    for (size_t i = run->first_waiting; i < run->task_count; i++) {
        struct task *task = &run->tasks[i];
        const bool ready = !task->header || task->header->ready;
        if (task->state == TASK_WAITING && (ready || even_without_header)) {
            task->state = TASK_BUILDING;
            *step = (struct step){STEP_BUILD, task, .header = ready ? task->header : NULL};
            return true;
        }
    }
    return false;
}

static bool take_best(struct class_run *run, struct step *step)
{
    const struct task *tasks = run->tasks;
    while (run->first_waiting < run->task_count && tasks[run->first_waiting].state != TASK_WAITING)
        run->first_waiting++;
    while (run->first_open < run->task_count &&
           tasks[run->first_open].taken == tasks[run->first_open].runs)
        run->first_open++;
    if (run->headers_taken < run->header_count) {
        *step = (struct step){STEP_PRECOMPILE, .header = &run->headers[run->headers_taken++]};
        return true;
    }
    return (step->task && take_run(step->task, step)) || take_build(run, false, step) ||
           take_any_run(run, step) || take_build(run, true, step);
}

/* Taking steps, on a worker. A function here fails only if the judge does. */

/* Replaces a worker's last STEP with its next. False once none can come. */
static bool next_step(struct class_run *run, struct step *step)
{
    pthread_mutex_lock(&run->lock);
    bool taken = false;
    while (!run->stopped && !(taken = take_best(run, step)) && run->first_open < run->task_count)
        pthread_cond_wait(&run->changed, &run->lock);
    pthread_mutex_unlock(&run->lock);
    return taken;
}

static bool build_task(struct class_run *run, struct task *task, const struct header *header,
                       struct diag *diag)
{
    const struct mounts *mounts = run->options->mounts;
    struct build *build = &task->build;
    build_plan(task->program, mounts, build);
    if (!cache_get_build(&run->cache, &task->key, build)) {
        if (!build_compile(task->program, mounts,
                           header && header->pch.file.name ? &header->pch : NULL, build, diag))
            return false;
        cache_put_build(&run->cache, &task->key, build);
    }
    struct buf messages = build_restore_names(build, task->program, buf_span(&build->messages));
    for (struct mark *mark = task->marks; mark < task->marks + task->mark_count; mark++) {
        mark->count = build_is_ready(build) ? mark->set->count : 1;
        mark->results = xcalloc(mark->count, sizeof *mark->results);
        if (!build_is_ready(build))
            mark->results[0] = result_rejected(buf_span(&build->reason), buf_span(&messages));
    }
    buf_free(&messages);
    return true;
}

/* A sandbox takes as long to start as ten runs, so it is kept while the program leaves no trace. */
static bool execute(const struct task *task, const struct mounts *mounts,
                    const struct limits *limits, struct span input, struct worker *worker,
                    struct diag *diag)
{
    const struct build *build = &task->build;
    const struct launch launch = {mounts, &build->package, &build->command,
                                  .environment = &build->environment};
    if (worker->task != task)
        sandbox_stop(&worker->sandbox);
    worker->task = task;
    const bool ok = tool_run(&worker->sandbox, &launch, limits, input, &worker->execution, diag);
    if (worker->execution.outcome.left_traces)
        sandbox_stop(&worker->sandbox);
    return ok;
}

static bool run_case(struct class_run *run, const struct task *task, size_t number,
                     struct worker *worker, struct diag *diag)
{
    const struct run_options *options = run->options;
    struct mark *mark = task->marks;
    while (number >= mark->count)
        number -= mark++->count;
    const struct test_case *test = &mark->set->cases[number];
    const struct span input = buf_span(&test->input);
    const uint64_t time_ms = options->time_ms ? options->time_ms : mark->set->time_limit_ms;
    const uint64_t memory_mib =
        options->memory_mib ? options->memory_mib : mark->set->memory_limit_mib;
    const struct limits limits = language_limits(task->program->language, time_ms, memory_mib);
    const struct digest key =
        run->cache.folder ? key_of_run(&task->key, &limits, input) : task->key;
    struct execution *execution = &worker->execution;
    if (!cache_get_run(&run->cache, &key, execution)) {
        if (!execute(task, options->mounts, &limits, input, worker, diag))
            return false;
        cache_put_run(&run->cache, &key, execution);
    }
    struct buf errors =
        build_restore_names(&task->build, task->program, span_of(execution->outcome.errors));
    mark->results[number] = verdict_of_run(test, &execution->outcome, &limits,
                                           buf_span(&execution->output), buf_span(&errors));
    buf_free(&errors);
    return true;
}

/* Records that STEP is over, and returns whether it was the last of its task. */
static bool finish_step(struct class_run *run, const struct step *step)
{
    struct task *task = step->task;
    pthread_mutex_lock(&run->lock);
    if (step->kind == STEP_PRECOMPILE) {
        step->header->ready = true;
    } else if (step->kind == STEP_BUILD) {
        task->state = TASK_RUNNING;
        task->runs = build_is_ready(&task->build) ? task->runs : 0;
        pthread_cond_broadcast(&run->changed);
    } else {
        task->finished++;
    }
    const bool was_last = task && task->finished == task->runs;
    pthread_mutex_unlock(&run->lock);
    return was_last;
}

static void finish_task(struct class_run *run, struct task *task)
{
    build_free(&task->build);
    for (size_t i = 0; i < task->mark_count; i++)
        mark_score(&task->marks[i], run->book);
    pthread_mutex_lock(&run->lock);
    task->state = TASK_DONE;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

/* Hands out no more steps. FAILURE says why, or is NULL. */
static void stop(struct class_run *run, const struct diag *failure)
{
    pthread_mutex_lock(&run->lock);
    if (failure && !run->failed) {
        run->failure = *failure;
        run->failed = true;
    }
    run->stopped = true;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

static bool take_step(struct class_run *run, const struct step *step, struct worker *worker,
                      struct diag *diag)
{
    if (step->kind == STEP_RUN)
        return run_case(run, step->task, step->run, worker, diag) ||
               diag_in(diag, step->task->program->path);
    sandbox_stop(&worker->sandbox);
    if (step->kind == STEP_BUILD)
        return build_task(run, step->task, step->header, diag) ||
               diag_in(diag, step->task->program->path);
    pch_make(&step->header->pch, run->options->mounts);
    return true;
}

static void *work(void *argument)
{
    struct class_run *run = argument;
    struct worker worker = {0};
    struct diag diag;
    for (struct step step = {0}; next_step(run, &step);) {
        if (!take_step(run, &step, &worker, &diag))
            stop(run, &diag);
        else if (finish_step(run, &step))
            finish_task(run, step.task);
    }
    sandbox_stop(&worker.sandbox);
    buf_free(&worker.execution.output);
    return NULL;
}

/* Collecting the results, on the calling thread. */

/* Waits until task NUMBER is done, and shows progress meanwhile. False if a worker has failed. */
static bool await_task(struct class_run *run, size_t number, struct progress *progress)
{
    enum { WAIT_NS = 100000000, SECOND_NS = 1000000000 };
    const struct task *task = &run->tasks[number];
    for (;;) {
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_sec += (until.tv_nsec + WAIT_NS) / SECOND_NS;
        until.tv_nsec = (until.tv_nsec + WAIT_NS) % SECOND_NS;
        pthread_mutex_lock(&run->lock);
        if (!run->stopped && task->state != TASK_DONE)
            pthread_cond_clockwait(&run->changed, &run->lock, CLOCK_MONOTONIC, &until);
        const bool done = task->state == TASK_DONE;
        const bool stopped = run->stopped;
        const size_t finished = task->finished;
        pthread_mutex_unlock(&run->lock);
        if (done || stopped)
            return !stopped;
        progress_show(progress, "judging program %zu of %zu: %zu runs done", number + 1,
                      run->task_count, finished);
    }
}

static bool complete_totals(struct class_run *run, struct diag *diag)
{
    const struct gradebook *book = run->book;
    struct progress progress = progress_start(book->sink);
    size_t next = 0;
    bool ok = true;
    for (struct author_total *total = book->totals; ok && total < book->totals + book->count;
         total++) {
        while (ok && next < run->task_count &&
               run->tasks[next].marks->submission == total->submission)
            ok = await_task(run, next++, &progress);
        if (ok)
            author_total_complete(total, book);
        ok = ok && run->options->on_total(total, run->options->context, diag);
    }
    progress_end(book->sink);
    return ok;
}

static bool run_workers(struct class_run *run, struct diag *diag)
{
    pthread_t *threads = xcalloc(run->workers, sizeof *threads);
    size_t started = 0;
    int error = 0;
    while (started < run->workers &&
           (error = pthread_create(&threads[started], NULL, work, run)) == 0)
        started++;
    const bool ok = started > 0
                        ? complete_totals(run, diag)
                        : diag_fail(diag, NOWHERE, "cannot start a thread: %s", strerror(error));
    stop(run, NULL);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    if (run->failed)
        *diag = run->failure;
    return ok && !run->failed;
}

/* Planning, before any program is built. */

static void add_tasks(struct class_run *run)
{
    for (size_t i = 0; i < run->book->count; i++) {
        const struct author_total *total = &run->book->totals[i];
        for (size_t j = 0; j < total->count; j++) {
            struct mark *mark = &total->marks[j];
            if (j == 0 || mark->program != mark[-1].program) {
                run->tasks = array_grow(run->tasks, run->task_count, sizeof *run->tasks);
                run->tasks[run->task_count++] = (struct task){mark->program, .marks = mark};
            }
            run->tasks[run->task_count - 1].mark_count++;
            run->tasks[run->task_count - 1].runs += mark->set->count;
        }
    }
}

static bool check_tools(const struct class_run *run, struct diag *diag)
{
    const struct mounts *mounts = run->options->mounts;
    for (size_t i = 0; i < run->task_count; i++) {
        const struct program *program = run->tasks[i].program;
        char *missing = build_missing_tool(program, mounts);
        if (!missing)
            continue;
        diag_set(diag, program->language->at,
                 "%s is not installed%s, and %s needs it; no program was run", missing,
                 mounts->bwrap ? " where the sandbox can see it (under /usr, or in 'reads')" : "",
                 program->path);
        free(missing);
        return diag_in(diag, run->options->languages->path);
    }
    return true;
}

static bool make_keys(struct class_run *run, struct span shell_limits, struct diag *diag)
{
    const struct languages *languages = run->options->languages;
    const struct mounts *mounts = run->options->mounts;
    struct digest judge;
    bool ok = key_of_judge(mounts, shell_limits, &judge, diag);
    for (const struct language *language = languages->items;
         ok && language < languages->items + languages->count; language++) {
        struct digest key;
        bool has_key = false;
        for (size_t i = 0; ok && i < run->task_count; i++) {
            struct task *task = &run->tasks[i];
            if (task->program->language != language)
                continue;
            if (!has_key && !key_of_language(&judge, language, mounts, &key, diag))
                return false;
            ok = key_of_build(&key, task->program, mounts, &task->key, diag);
            has_key = true;
        }
    }
    return ok;
}

static bool open_cache(struct class_run *run, struct diag *diag)
{
    if (!cache_open(&run->cache, run->options->cache_folder, diag))
        return false;
    mounts_hide(run->options->mounts, run->cache.folder);
    return true;
}

static bool check_machine(struct class_run *run, struct diag *diag)
{
    struct buf limits = {0};
    host_lift_limits(&limits);
    if (limits.len > 0)
        sink_warn(run->book->sink, NULL,
                  "'%s' also limits the programs, and can make a correct one fail; judge from a "
                  "shell without it, or set it with ulimit -S",
                  limits.data);
    const bool cached = run->options->cache_folder != NULL;
    bool ok = check_tools(run, diag);
    if (ok && cached)
        ok = open_cache(run, diag);
    if (ok)
        ok = host_try_sandbox(run->options->mounts, diag);
    if (ok && cached)
        ok = make_keys(run, buf_span(&limits), diag);
    buf_free(&limits);
    return ok;
}

/* With many processors, programs are compiled side by side in less time than precompiling takes. */
static void choose_header(struct class_run *run, const struct language *language,
                          const struct pch_include *include,
                          const struct pch_include *const wanted[])
{
    const size_t processors = MIN(run->workers, pool_workers(0, FILES_PER_WORKER));
    size_t users = 0;
    for (size_t i = 0; i < run->task_count; i++)
        users += wanted[i] == include;
    if (users == 0 || users < include->min_programs * processors)
        return;
    struct header *header = &run->headers[run->header_count++];
    header->pch = (struct pch){.language = language, .include = include};
    for (size_t i = 0; i < run->task_count; i++)
        if (wanted[i] == include)
            run->tasks[i].header = header;
}

static void choose_headers(struct class_run *run)
{
    const struct pch_include **wanted = xcalloc(run->task_count, sizeof *wanted);
    for (size_t i = 0; i < run->task_count; i++)
        if (!cache_has(&run->cache, &run->tasks[i].key))
            wanted[i] = build_pch_include(run->tasks[i].program);
    /* Each header has a task of its own, so this is room enough. */
    run->headers = xcalloc(run->task_count, sizeof *run->headers);
    const struct languages *languages = run->options->languages;
    for (size_t i = 0; i < languages->count; i++)
        for (size_t j = 0; j < languages->items[i].pch.count; j++)
            choose_header(run, &languages->items[i], &languages->items[i].pch.includes[j], wanted);
    free(wanted);
}

bool run_class(struct gradebook *book, const struct run_options *options, struct diag *diag)
{
    struct class_run run = {
        .options = options,
        .book = book,
        .workers = pool_workers(options->jobs, FILES_PER_WORKER),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    add_tasks(&run);
    bool ok = check_machine(&run, diag);
    if (ok)
        choose_headers(&run);
    ok = ok && run_workers(&run, diag);
    for (size_t i = 0; i < run.task_count; i++)
        build_free(&run.tasks[i].build);
    for (size_t i = 0; i < run.header_count; i++)
        pch_close(&run.headers[i].pch, book->sink);
    free(run.headers);
    free(run.tasks);
    cache_close(&run.cache, book->sink);
    return ok;
}
