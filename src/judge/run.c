#include "judge/run.h"

#include "base/alloc.h"
#include "base/pool.h"
#include "judge/build.h"
#include "judge/cache.h"
#include "report/progress.h"
#include "sandbox/mounts.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

/* One program on its way from source to results. The cache is asked before any work is done. */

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
    struct execution run;
};

/* All that a schedule comes to, found out before any program is built. */

/* It must not move once it is open. */
struct workload {
    struct cache cache;
    struct task *tasks;
    size_t task_count;
    struct pch *openings; /* those that are worth preparing */
    size_t opening_count;
    struct agenda *agenda; /* of those tasks and openings, by their numbers */
    size_t workers;
};

struct agenda_item {
    enum stage { STAGE_WAITING, STAGE_BUILDING, STAGE_BUILT } stage;
    size_t opening;
    size_t runs; /* finished <= taken <= runs */
    size_t taken;
    size_t finished;
};

struct agenda {
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    bool stopped;
    size_t opening_count;
    size_t openings_taken;
    bool *prepared; /* for each opening */
    struct agenda_item *items;
    size_t count;
    size_t built;
    size_t runs; /* these two are sums over the items */
    size_t finished;
};

struct agenda *agenda_new(size_t openings)
{
    struct agenda *agenda = xmalloc(sizeof *agenda);
    *agenda = (struct agenda){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER,
                              .opening_count = openings,
                              .prepared = xcalloc(openings, sizeof *agenda->prepared)};
    return agenda;
}

void agenda_add_program(struct agenda *agenda, size_t opening, size_t runs)
{
    assert(opening == NO_OPENING || opening < agenda->opening_count);
    agenda->items = array_grow(agenda->items, agenda->count, sizeof *agenda->items);
    agenda->items[agenda->count++] = (struct agenda_item){.opening = opening, .runs = runs};
    agenda->runs += runs;
}

void agenda_free(struct agenda *agenda)
{
    free(agenda->items);
    free(agenda->prepared);
    free(agenda);
}

static bool take_run(struct agenda *agenda, size_t program, struct run_step *step)
{
    struct agenda_item *item = &agenda->items[program];
    if (item->stage != STAGE_BUILT || item->taken == item->runs)
        return false;
    *step = (struct run_step){.kind = STEP_RUN, .program = program, .run = item->taken++};
    return true;
}

static bool take_any_build(struct agenda *agenda, size_t program, struct run_step *step)
{
    struct agenda_item *item = &agenda->items[program];
    if (item->stage != STAGE_WAITING)
        return false;
    item->stage = STAGE_BUILDING;
    const bool prepared = item->opening != NO_OPENING && agenda->prepared[item->opening];
    *step = (struct run_step){
        .kind = STEP_BUILD, .opening = prepared ? item->opening : NO_OPENING, .program = program};
    return true;
}

static bool take_ready_build(struct agenda *agenda, size_t program, struct run_step *step)
{
    const size_t opening = agenda->items[program].opening;
    return (opening == NO_OPENING || agenda->prepared[opening]) &&
           take_any_build(agenda, program, step);
}

static bool take_first(struct agenda *agenda, struct run_step *step,
                       bool (*take)(struct agenda *agenda, size_t program, struct run_step *step))
{
    for (size_t program = 0; program < agenda->count; program++)
        if (take(agenda, program, step))
            return true;
    return false;
}

static bool take_best(struct agenda *agenda, struct run_step *step)
{
    if (agenda->openings_taken < agenda->opening_count) {
        *step = (struct run_step){.kind = STEP_PREPARE, .opening = agenda->openings_taken++};
        return true;
    }
    const bool has_program = step->kind == STEP_BUILD || step->kind == STEP_RUN;
    return (has_program && take_run(agenda, step->program, step)) ||
           take_first(agenda, step, take_ready_build) || take_first(agenda, step, take_run) ||
           take_first(agenda, step, take_any_build);
}

bool agenda_take(struct agenda *agenda, struct run_step *step)
{
    pthread_mutex_lock(&agenda->lock);
    bool taken = false;
    /* Only a build that is under way can bring more to do. */
    while (!agenda->stopped && !(taken = take_best(agenda, step)) && agenda->built < agenda->count)
        pthread_cond_wait(&agenda->changed, &agenda->lock);
    pthread_mutex_unlock(&agenda->lock);
    return taken;
}

static bool is_over(const struct agenda_item *item)
{
    return item->stage == STAGE_BUILT && item->finished == item->runs;
}

bool agenda_finish(struct agenda *agenda, const struct run_step *step, bool rejected)
{
    pthread_mutex_lock(&agenda->lock);
    struct agenda_item *item = &agenda->items[step->program];
    if (step->kind == STEP_PREPARE) {
        agenda->prepared[step->opening] = true;
    } else if (step->kind == STEP_BUILD) {
        item->stage = STAGE_BUILT;
        agenda->runs -= rejected ? item->runs : 0;
        item->runs = rejected ? 0 : item->runs;
        agenda->built++;
    } else {
        assert(item->finished < item->taken);
        item->finished++;
        agenda->finished++;
    }
    const bool was_last = step->kind != STEP_PREPARE && is_over(item);
    if (step->kind == STEP_BUILD || was_last)
        pthread_cond_broadcast(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
    return was_last;
}

bool agenda_await(struct agenda *agenda, size_t program)
{
    enum { WHILE_NS = 100000000, SECOND_NS = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + WHILE_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + WHILE_NS) % SECOND_NS;
    pthread_mutex_lock(&agenda->lock);
    if (!agenda->stopped && !is_over(&agenda->items[program]))
        pthread_cond_clockwait(&agenda->changed, &agenda->lock, CLOCK_MONOTONIC, &until);
    const bool over = is_over(&agenda->items[program]);
    pthread_mutex_unlock(&agenda->lock);
    return over;
}

unsigned agenda_percent_done(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    const size_t percent = agenda->runs > 0 ? 100 * agenda->finished / agenda->runs : 100;
    pthread_mutex_unlock(&agenda->lock);
    return (unsigned)percent;
}

/* Hands out no more steps. */
static void agenda_stop(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    agenda->stopped = true;
    pthread_cond_broadcast(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
}

static bool agenda_has_stopped(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    const bool stopped = agenda->stopped;
    pthread_mutex_unlock(&agenda->lock);
    return stopped;
}

/*
 * The workers take their steps from the agenda, in whatever order keeps them busy. Meanwhile the
 * calling thread waits for each program in turn and hands its results over, so nothing that is
 * written depends on the number of workers.
 */

/* One worker's whole share of the run, which is a single job to the pool. */
struct worker_status {
    bool failed;
    struct diag diag;
};

static void make_room_for_results(struct task *task)
{
    const struct build *build = &task->build;
    task->results = xcalloc(task->trial_count, sizeof *task->results);
    for (size_t i = 0; i < task->trial_count; i++) {
        task->results[i] = xcalloc(task->trials[i].set->count, sizeof **task->results);
        if (!build_is_ready(build))
            task->results[i][0] =
                result_rejected(buf_span(&build->reason), buf_span(&build->messages));
    }
}

/* These two fail only if the judge does. Several workers may run one task at once. */
static bool task_build(struct task *task, const struct pch *prepared, struct diag *diag)
{
    const struct mounts *mounts = task->schedule->mounts;
    build_plan(task->program, mounts, &task->build);
    if (!cache_get_build(task->cache, &task->key, &task->build)) {
        if (!build_compile(task->program, mounts, prepared, &task->build, diag))
            return diag_in(diag, task->program->path);
        cache_put_build(task->cache, &task->key, &task->build);
    }
    make_room_for_results(task);
    return true;
}

static bool build(struct workload *workload, const struct run_step *step, struct diag *diag)
{
    const struct pch *prepared =
        step->opening == NO_OPENING ? NULL : &workload->openings[step->opening];
    return task_build(&workload->tasks[step->program],
                      prepared && prepared->file.name ? prepared : NULL, diag);
}

static struct limits limits_for(const struct task *task, const struct test_set *set)
{
    const struct schedule *schedule = task->schedule;
    return language_limits(task->program->language,
                           schedule->time_ms ? schedule->time_ms : set->time_limit_ms,
                           schedule->memory_mib ? schedule->memory_mib : set->memory_limit_mib);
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

static bool task_run(struct task *task, size_t number, struct worker_state *worker,
                     struct diag *diag)
{
    size_t trial = 0;
    while (number >= task->trials[trial].set->count)
        number -= task->trials[trial++].set->count;
    assert(trial < task->trial_count && build_is_ready(&task->build));
    const struct test_case *test = &task->trials[trial].set->cases[number];
    const struct span input = buf_span(&test->input);
    const struct limits limits = limits_for(task, task->trials[trial].set);
    const struct digest key =
        task->cache->folder ? key_of_run(&task->key, &limits, input) : task->key;
    if (!cache_get_run(task->cache, &key, &worker->run)) {
        if (!run_afresh(task, &limits, input, worker, diag))
            return diag_in(diag, task->program->path);
        cache_put_run(task->cache, &key, &worker->run);
    }
    task->results[trial][number] =
        verdict_of_run(test, &worker->run.outcome, &limits, buf_span(&worker->run.output));
    return true;
}

static void worker_state_clear(struct worker_state *worker)
{
    sandbox_stop(&worker->sandbox);
    buf_free(&worker->run.output);
    *worker = (struct worker_state){0};
}

static bool take_step(struct workload *workload, const struct run_step *step,
                      struct worker_state *worker, struct diag *diag)
{
    struct task *task = &workload->tasks[step->program];
    if (step->kind != STEP_RUN)
        worker_state_clear(worker);
    if (step->kind == STEP_PREPARE)
        pch_make(&workload->openings[step->opening], task->schedule->mounts);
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
    for (struct run_step step = {0}; !status->failed && agenda_take(workload->agenda, &step);)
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

/* Gives the results of a finished task to whoever scheduled it. */
static bool task_hand_over(struct task *task, struct diag *diag)
{
    const struct schedule *schedule = task->schedule;
    bool ok = true;
    for (size_t i = 0; ok && i < task->trial_count; i++) {
        ok = schedule->take(&task->trials[i], task->results[i], schedule->context, diag);
        task->results[i] = NULL;
    }
    return ok;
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

enum { FILES_PER_WORKER = 16 };

static void add_tasks(struct workload *workload, const struct schedule *schedule)
{
    workload->tasks = xcalloc(schedule->count, sizeof *workload->tasks);
    for (size_t i = 0; i < schedule->count; i++) {
        const struct trial *trial = &schedule->trials[i];
        if (i == 0 || trial->program != trial[-1].program)
            workload->tasks[workload->task_count++] = (struct task){.schedule = schedule,
                                                                    .cache = &workload->cache,
                                                                    .program = trial->program,
                                                                    .trials = trial};
        workload->tasks[workload->task_count - 1].trial_count++;
    }
}

/* The first program in LANGUAGE, or NULL. */
static const struct program *user_of(const struct schedule *schedule,
                                     const struct language *language)
{
    for (size_t i = 0; i < schedule->count; i++)
        if (schedule->trials[i].program->language == language)
            return schedule->trials[i].program;
    return NULL;
}

static bool check_tools(const struct schedule *schedule, struct diag *diag)
{
    const struct languages *languages = schedule->languages;
    for (size_t i = 0; i < languages->count; i++) {
        const struct language *language = &languages->items[i];
        const struct program *user = user_of(schedule, language);
        const char *missing = user ? tools_missing(language, schedule->mounts) : NULL;
        if (!missing)
            continue;
        diag_set(diag, language->at, "%s is not installed%s, and %s needs it; no program was run",
                 missing,
                 schedule->mounts->bwrap
                     ? " where the sandbox can see it (under /usr, or in 'reads')"
                     : "",
                 user->path);
        return diag_in(diag, languages->path);
    }
    return true;
}

static bool open_cache(struct cache *cache, const struct schedule *schedule, struct diag *diag)
{
    if (!cache_open(cache, schedule->cache_folder, diag))
        return false;
    mounts_hide(schedule->mounts, cache->folder);
    return true;
}

static bool make_keys(struct workload *workload, const struct schedule *schedule,
                      struct span shell_limits, struct diag *diag)
{
    struct digest judge;
    if (!key_of_judge(schedule->mounts, shell_limits, &judge, diag))
        return false;
    for (size_t i = 0; i < schedule->languages->count; i++) {
        const struct language *language = &schedule->languages->items[i];
        struct digest key;
        if (!user_of(schedule, language))
            continue;
        if (!key_of_language(&judge, language, schedule->mounts, &key, diag))
            return false;
        for (struct task *task = workload->tasks; task < workload->tasks + workload->task_count;
             task++)
            if (task->program->language == language)
                task->key = key_of_build(&key, task->program);
    }
    return true;
}

static bool check_machine(struct workload *workload, const struct schedule *schedule,
                          struct diag *diag)
{
    struct buf limits = {0};
    host_lift_limits(&limits);
    if (limits.len > 0)
        sink_warn(schedule->sink, NULL,
                  "'%s' binds the programs too, and may fail some that are right elsewhere; "
                  "judge from a shell without it, or set it with ulimit -S",
                  limits.data);
    const bool cached = schedule->cache_folder != NULL;
    const bool ok = check_tools(schedule, diag) &&
                    (!cached || open_cache(&workload->cache, schedule, diag)) &&
                    host_try_sandbox(schedule->mounts, diag) &&
                    (!cached || make_keys(workload, schedule, buf_span(&limits), diag));
    buf_free(&limits);
    return ok;
}

/* The runs are numbered through all the trials. */
static size_t task_run_count(const struct task *task)
{
    size_t count = 0;
    for (size_t i = 0; i < task->trial_count; i++)
        count += task->trials[i].set->count;
    return count;
}

/* With many processors, programs are compiled side by side in less time than preparing takes. */
static void choose_openings(struct workload *workload, const struct language *language,
                            const struct pch_include *const wanted[])
{
    const size_t processors = MIN(workload->workers, pool_workers(0, FILES_PER_WORKER));
    for (size_t i = 0; i < language->pch.count; i++) {
        const struct pch_include *opening = &language->pch.includes[i];
        size_t users = 0;
        for (size_t task = 0; task < workload->task_count; task++)
            users += wanted[task] == opening;
        if (users == 0 || users < opening->min_programs * processors)
            continue;
        workload->openings =
            array_grow(workload->openings, workload->opening_count, sizeof *workload->openings);
        workload->openings[workload->opening_count++] =
            (struct pch){.language = language, .opening = opening};
    }
}

static size_t number_of(const struct workload *workload, const struct pch_include *opening)
{
    for (size_t i = 0; i < workload->opening_count; i++)
        if (workload->openings[i].opening == opening)
            return i;
    return NO_OPENING;
}

static void make_agenda(struct workload *workload, const struct languages *languages)
{
    const struct task *tasks = workload->tasks;
    const struct pch_include **wanted = xcalloc(workload->task_count, sizeof *wanted);
    for (size_t i = 0; i < workload->task_count; i++)
        if (!cache_has(&workload->cache, &tasks[i].key))
            wanted[i] = build_pch_include(tasks[i].program);
    for (size_t i = 0; i < languages->count; i++)
        choose_openings(workload, &languages->items[i], wanted);
    workload->agenda = agenda_new(workload->opening_count);
    for (size_t i = 0; i < workload->task_count; i++)
        agenda_add_program(workload->agenda, number_of(workload, wanted[i]),
                           task_run_count(&tasks[i]));
    free(wanted);
}

/* Checks the compilers and the sandbox too. Close WORKLOAD even after a failure. */
static bool workload_open(struct workload *workload, const struct schedule *schedule,
                          struct diag *diag)
{
    *workload = (struct workload){.workers = pool_workers(schedule->jobs, FILES_PER_WORKER)};
    add_tasks(workload, schedule);
    if (!check_machine(workload, schedule, diag))
        return false;
    make_agenda(workload, schedule->languages);
    return true;
}

static void task_free(struct task *task)
{
    for (size_t i = 0; task->results && i < task->trial_count; i++) {
        for (size_t j = 0; task->results[i] && j < task->trials[i].set->count; j++)
            result_free(&task->results[i][j]);
        free(task->results[i]);
    }
    free(task->results);
    build_free(&task->build);
}

static void workload_close(struct workload *workload, const struct sink *sink)
{
    for (size_t i = 0; i < workload->task_count; i++)
        task_free(&workload->tasks[i]);
    for (size_t i = 0; i < workload->opening_count; i++)
        pch_close(&workload->openings[i], sink);
    if (workload->agenda)
        agenda_free(workload->agenda);
    free(workload->openings);
    free(workload->tasks);
    cache_close(&workload->cache, sink);
}

bool schedule_run(const struct schedule *schedule, struct diag *diag)
{
    struct workload workload;
    const bool ok =
        workload_open(&workload, schedule, diag) && run_workers(&workload, schedule->sink, diag);
    workload_close(&workload, schedule->sink);
    return ok;
}
