#include "judge/workload.h"

#include "batch/pool.h"
#include "judge/sandbox/host.h"
#include "judge/tools.h"

#include <stdlib.h>
#include <sys/param.h>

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

/* With many processors, programs are compiled side by side in less time than preparing takes. */
static void choose_openings(struct workload *workload, const struct language *language,
                            const struct opening *const wanted[])
{
    const size_t processors = MIN(workload->workers, pool_workers(0, FILES_PER_WORKER));
    for (size_t i = 0; i < language->preparation.count; i++) {
        const struct opening *opening = &language->preparation.openings[i];
        size_t users = 0;
        for (size_t task = 0; task < workload->task_count; task++)
            users += wanted[task] == opening;
        if (users == 0 || users < opening->least_programs * processors)
            continue;
        workload->openings =
            array_grow(workload->openings, workload->opening_count, sizeof *workload->openings);
        workload->openings[workload->opening_count++] =
            (struct prepared){.language = language, .opening = opening};
    }
}

static size_t number_of(const struct workload *workload, const struct opening *opening)
{
    for (size_t i = 0; i < workload->opening_count; i++)
        if (workload->openings[i].opening == opening)
            return i;
    return NO_OPENING;
}

static void make_agenda(struct workload *workload, const struct languages *languages)
{
    const struct task *tasks = workload->tasks;
    const struct opening **wanted = xcalloc(workload->task_count, sizeof *wanted);
    for (size_t i = 0; i < workload->task_count; i++)
        if (!cache_has(&workload->cache, &tasks[i].key))
            wanted[i] = build_opening(tasks[i].program);
    for (size_t i = 0; i < languages->count; i++)
        choose_openings(workload, &languages->items[i], wanted);
    workload->agenda = agenda_new(workload->opening_count);
    for (size_t i = 0; i < workload->task_count; i++)
        agenda_add_program(workload->agenda, number_of(workload, wanted[i]),
                           task_run_count(&tasks[i]));
    free(wanted);
}

bool workload_open(struct workload *workload, const struct schedule *schedule, struct diag *diag)
{
    *workload = (struct workload){.workers = pool_workers(schedule->jobs, FILES_PER_WORKER)};
    add_tasks(workload, schedule);
    if (!check_machine(workload, schedule, diag))
        return false;
    make_agenda(workload, schedule->languages);
    return true;
}

void workload_close(struct workload *workload, const struct sink *sink)
{
    for (size_t i = 0; i < workload->task_count; i++)
        task_free(&workload->tasks[i]);
    for (size_t i = 0; i < workload->opening_count; i++)
        prepared_close(&workload->openings[i], sink);
    if (workload->agenda)
        agenda_free(workload->agenda);
    free(workload->openings);
    free(workload->tasks);
    cache_close(&workload->cache, sink);
}
