/*
 * Finding the cases that share an answer file takes a second walk, so it waits for a sign, such as
 * an answer that is a link. By then the other case may have been found, so the first bundles are
 * held back; in a run too large for that, the later case's warning still names both. A run that
 * writes answers cannot wait, and surveys first.
 */
#include "batch/batch.h"

#include "batch/classify.h"
#include "batch/pipeline.h"
#include "batch/protected.h"

#include <stdlib.h>
#include <sys/param.h>

/* Bundles grow from one case, so that a few slow cases still spread over the workers. */
enum { MOST_IN_A_BUNDLE = 128, BUNDLES_HELD_BACK = 64 };

struct run {
    struct case_search search;
    struct pipeline pipeline;
    struct sharing *sharing;
    struct bundle *waiting; /* a queue, which ends with the one that is being filled */
    struct bundle *last;
    size_t bundles;
};

static bool submit_waiting(struct run *run)
{
    bool ok = true;
    for (struct bundle *bundle; (bundle = run->waiting);) {
        run->waiting = bundle->next;
        bundle->sharing = run->sharing;
        ok &= pipeline_submit(&run->pipeline, bundle);
    }
    run->last = NULL;
    return ok;
}

static bool add_find(const struct find *find, void *context, struct diag *diag)
{
    (void)diag; /* The pipeline has it too. */
    struct run *run = context;
    if (find->may_share && !run->sharing)
        run->sharing = sharing_survey(run->search);
    if (!run->last || run->last->count == run->last->capacity) {
        struct bundle **end = run->last ? &run->last->next : &run->waiting;
        run->last = *end = bundle_new(MIN(1 + run->bundles / 2, MOST_IN_A_BUNDLE));
        run->bundles++;
    }
    bundle_add(run->last, find);
    const bool held = !run->sharing && run->bundles < BUNDLES_HELD_BACK;
    return run->last->count < run->last->capacity || held || submit_waiting(run);
}

static bool grade_all(struct run *run, struct diag *diag)
{
    if (run->search.names_answers)
        run->sharing = sharing_survey(run->search);
    pipeline_start(&run->pipeline);
    bool ok = find_cases(&run->search, diag);
    ok &= submit_waiting(run);
    ok &= pipeline_finish(&run->pipeline);
    sharing_free(run->sharing);
    return ok;
}

static bool found_some(const struct batch *batch, const struct summary *summary, struct diag *diag)
{
    return summary_cases(summary) > 0 ||
           diag_fail(diag, NOWHERE,
                     "found no cases (%zu skipped%s); ninegrid-cases(5) says which files are cases",
                     summary->skipped,
                     summary->skipped > 0 && !batch->verbose ? ": -v names them" : "");
}

static bool grade_arguments(const struct batch *batch, const struct argument arguments[],
                            struct summary *summary, struct diag *diag)
{
    struct settings *base = settings_from_options(batch->choices, diag);
    struct run run = {.search = {.arguments = arguments,
                                 .count = batch->path_count,
                                 .base = base,
                                 .sink = batch->sink,
                                 .names_answers = batch->mode.write != WRITE_NONE,
                                 .visit = add_find,
                                 .context = &run},
                      .pipeline = {.batch = batch, .summary = summary, .diag = diag}};
    const bool ok = base &&
                    (!batch->outputs || protected_check(batch->outputs, &base->rulebook, diag)) &&
                    grade_all(&run, diag);
    settings_release(base);
    return ok && found_some(batch, summary, diag);
}

bool batch_run(const struct batch *batch, struct summary *summary, struct diag *diag)
{
    struct allowance allowance = {ALLOWANCE_FOR_A_RUN, .wanted = classify_is_wanted};
    struct argument *arguments = xcalloc(batch->path_count, sizeof *arguments);
    bool ok = true;
    for (size_t i = 0; ok && i < batch->path_count; i++)
        ok = argument_open(&arguments[i], batch->paths[i], &allowance, diag);
    ok = ok && grade_arguments(batch, arguments, summary, diag);
    for (size_t i = 0; i < batch->path_count; i++)
        argument_close(&arguments[i]);
    free(arguments);
    return ok;
}
