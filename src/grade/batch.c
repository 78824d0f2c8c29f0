#include "grade/batch.h"

#include "base/pool.h"
#include "cases/find.h"
#include "cases/sharing.h"
#include "grade/protected.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Files that go to a worker together, since one file is too little work to be worth a lock. */

struct bundle {
    struct bundle *next;           /* for its owner */
    const struct sharing *sharing; /* NULL if none is known */
    size_t count;
    size_t capacity;
    size_t graded; /* the rest were left, for the bundle had grown heavy */

    /* The items' strings, packed in order. They are pointed at once the buffer stops growing. */
    struct buf paths;
    struct buf results;
    struct bundle_item {
        struct found_file find;
        struct case_result grade;
    } items[];
};

/* From a file that was found to its row: bundles are graded on the pool, and counted in order. */

struct pipeline {
    const struct batch *batch;
    struct summary *summary;
    struct diag *diag; /* says why it stopped */
    struct pool *pool;
};

enum { HEAVY = MIB };

static void pack(struct buf *buf, struct span text)
{
    buf_add(buf, text);
    buf_add_char(buf, '\0');
}

static const char *unpack_string(const char **next)
{
    const char *string = *next;
    *next += strlen(string) + 1;
    return string;
}

/* TEXT has kept its length. */
static void unpack(const char **next, struct span *text)
{
    text->data = *next;
    *next += text->len + 1;
}

static struct bundle *bundle_new(size_t capacity)
{
    struct bundle *bundle = xmalloc(sizeof *bundle + capacity * sizeof *bundle->items);
    *bundle = (struct bundle){.capacity = capacity};
    return bundle;
}

/* Adds a copy of FIND. */
static void bundle_add(struct bundle *bundle, const struct found_file *find)
{
    assert(bundle->count < bundle->capacity);
    bundle->items[bundle->count++].find = *find;
    settings_share(find->settings);
    pack(&bundle->paths, span_of(find->file.path));
    pack(&bundle->paths, span_of(find->answer.path));
    pack(&bundle->paths, span_of(find->reason));
}

static void unpack_finds(struct bundle *bundle)
{
    const char *next = bundle->paths.data;
    for (size_t i = 0; i < bundle->count; i++) {
        struct found_file *find = &bundle->items[i].find;
        find->file.path = unpack_string(&next);
        find->answer.path = unpack_string(&next);
        find->reason = unpack_string(&next);
    }
}

static void pack_grade(struct bundle_item *item, const struct batch *batch, struct buf *results)
{
    struct case_result *grade = &item->grade;
    const size_t start = results->len;
    if (batch->inspect && grade->outcome == OUTCOME_ROW)
        batch->inspect(&item->find, grade, results, batch->context);
    grade->notes.len = results->len - start;
    buf_add_char(results, '\0');
    grade->answer_file = span_of("");
    if (!batch->mode.raw)
        grade->input = span_of("");
    pack(results, grade->input);
    pack(results, grade->answer);
    pack(results, grade->expected);
    pack(results, grade->detail);
}

static void unpack_grades(struct bundle *bundle)
{
    const char *next = bundle->results.data;
    for (size_t i = 0; i < bundle->graded; i++) {
        struct case_result *grade = &bundle->items[i].grade;
        unpack(&next, &grade->notes);
        unpack(&next, &grade->input);
        unpack(&next, &grade->answer);
        unpack(&next, &grade->expected);
        unpack(&next, &grade->detail);
    }
}

/* On a worker: grades the first item, and goes on until about a MiB of results has gathered. */
static void bundle_grade(struct bundle *bundle, struct grade_worker *grader,
                         const struct batch *batch)
{
    unpack_finds(bundle);
    /* A puzzle takes about as much room as its file. */
    for (size_t read = 0; bundle->graded < bundle->count && read + bundle->results.len < HEAVY;) {
        struct bundle_item *item = &bundle->items[bundle->graded++];
        const char *partner = sharing_partner(bundle->sharing, item->find.file.path);
        item->grade = grade_file(grader, &item->find, partner, batch->mode);
        read += item->grade.input.len;
        pack_grade(item, batch, &bundle->results);
        if (!batch->keep_puzzles) {
            free(item->grade.puzzle);
            item->grade.puzzle = NULL;
        }
    }
    unpack_grades(bundle);
}

/* On the thread that added the items. */
static void bundle_free(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++)
        settings_release(bundle->items[i].find.settings);
    for (size_t i = 0; i < bundle->graded; i++)
        free(bundle->items[i].grade.puzzle);
    buf_free(&bundle->paths);
    buf_free(&bundle->results);
    free(bundle);
}

/*
 * Nothing tells how large a file is until it is read, so a bundle that suits small cases may turn
 * out to hold 128 large ones. Its worker then stops early, and when the bundle's turn comes, the
 * rest go through a pipeline of their own, one to a bundle. So the work in flight is bounded by
 * bytes, and large cases still use every processor.
 */

enum { BUNDLES_PER_WORKER = 4, FILES_PER_WORKER = 8 };

static void work(void *job, void *worker, void *context)
{
    const struct pipeline *pipeline = context;
    bundle_grade(job, worker, pipeline->batch);
}

static void leave(void *worker)
{
    grade_worker_free(worker);
}

static void release(void *job)
{
    bundle_free(job);
}

static void count_skipped(const struct pipeline *pipeline, const struct found_file *find,
                          const struct case_result *grade)
{
    const struct sink *sink = pipeline->batch->sink;
    if (grade->outcome == OUTCOME_LONE_ANSWER)
        sink_warn(sink, find->file.path, "%s", grade->detail.data);
    else
        sink_detail(sink, find->file.path, "skipped: %s", grade->detail.data);
    if (find->has_answer)
        sink_detail(sink, find->answer.path, "skipped: the file that it goes with is no case");
    pipeline->summary->skipped += 1U + find->has_answer;
    pipeline->summary->lone_answers += grade->outcome == OUTCOME_LONE_ANSWER;
}

static bool take_row(const struct pipeline *pipeline, const struct found_file *find,
                     struct case_result *grade)
{
    const struct batch *batch = pipeline->batch;
    struct diag *diag = pipeline->diag;
    summary_count(pipeline->summary, grade->status, find->file.path, grade->detail);
    pipeline->summary->warned += grade->warned;
    pipeline->summary->written += grade->wrote_answer;
    if (grade->wrote_answer)
        sink_detail(batch->sink, find->answer.path, find->has_answer ? "replaced" : "written");
    if (batch->outputs &&
        !(outputs_refuse_overwrite(batch->outputs, find->file, "one of the cases", diag) &&
          outputs_refuse_overwrite(batch->outputs, find->answer, "the answer file of a case",
                                   diag)))
        return false;
    return batch->take_row(find, grade, batch->context, diag);
}

static bool retire_item(const struct pipeline *pipeline, struct bundle_item *item)
{
    if (item->grade.outcome == OUTCOME_ROW)
        return take_row(pipeline, &item->find, &item->grade);
    if (item->grade.outcome == OUTCOME_WRITE_FAILED)
        return diag_fail_in(pipeline->diag, item->find.answer.path, "cannot write the answer: %s",
                            item->grade.detail.data);
    count_skipped(pipeline, &item->find, &item->grade);
    return true;
}

static bool grade_the_rest(struct pipeline singly, const struct bundle *heavy);

static bool retire(void *job, void *context)
{
    const struct pipeline *pipeline = context;
    struct bundle *bundle = job;
    for (size_t i = 0; i < bundle->graded; i++)
        if (!retire_item(pipeline, &bundle->items[i]))
            return false;
    return bundle->graded == bundle->count || grade_the_rest(*pipeline, bundle);
}

/* Starts the pool of PIPELINE, whose other members are set. It must not move. */
static void pipeline_start(struct pipeline *pipeline)
{
    pipeline->pool = pool_start(&(struct pool_plan){
        .workers = pool_workers(pipeline->batch->jobs, FILES_PER_WORKER),
        .window = BUNDLES_PER_WORKER,
        .context = pipeline,
        .diag = pipeline->diag,
        .work = work,
        .worker_size = sizeof(struct grade_worker),
        .leave = leave,
        .retire = retire,
        .release = release,
    });
}

/* Takes BUNDLE. False if the pipeline has stopped. */
static bool pipeline_submit(struct pipeline *pipeline, struct bundle *bundle)
{
    return pool_submit(pipeline->pool, bundle);
}

/* Waits for the last rows. False if it had stopped. */
static bool pipeline_finish(struct pipeline *pipeline)
{
    return pool_finish(pipeline->pool);
}

static bool grade_the_rest(struct pipeline singly, const struct bundle *heavy)
{
    pipeline_start(&singly);
    bool ok = true;
    for (size_t i = heavy->graded; ok && i < heavy->count; i++) {
        struct bundle *single = bundle_new(1);
        single->sharing = heavy->sharing;
        bundle_add(single, &heavy->items[i].find);
        ok = pipeline_submit(&singly, single);
    }
    return pipeline_finish(&singly);
}

/*
 * Finding the cases that share an answer file takes a second walk, so it waits for a sign, such as
 * an answer that is a link. By then the other case may have been found, so the first bundles are
 * held back; in a run too large for that, the later case's warning still names both. A run that
 * writes answers cannot wait, and surveys first.
 */

/* Bundles grow from one case, so that a few slow cases still spread over the workers. */
enum { MAX_IN_A_BUNDLE = 128, BUNDLES_HELD_BACK = 64 };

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

static bool add_find(const struct found_file *find, void *context, struct diag *diag)
{
    (void)diag; /* The pipeline has it too. */
    struct run *run = context;
    if (find->may_share && !run->sharing)
        run->sharing = sharing_survey(run->search);
    if (!run->last || run->last->count == run->last->capacity) {
        struct bundle **end = run->last ? &run->last->next : &run->waiting;
        run->last = *end = bundle_new(MIN(1 + run->bundles / 2, MAX_IN_A_BUNDLE));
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
    struct dir_settings *base = settings_from_options(batch->overrides, diag);
    struct run run = {.search = {.arguments = arguments,
                                 .count = batch->path_count,
                                 .base = base,
                                 .sink = batch->sink,
                                 .names_answers = batch->mode.write != WRITE_NONE,
                                 .visit = add_find,
                                 .context = &run},
                      .pipeline = {.batch = batch, .summary = summary, .diag = diag}};
    const bool ok = base && (!batch->outputs || protected_check(batch->outputs, base, diag)) &&
                    grade_all(&run, diag);
    settings_release(base);
    return ok && found_some(batch, summary, diag);
}

bool batch_run(const struct batch *batch, struct summary *summary, struct diag *diag)
{
    struct archive_limits allowance = {ARCHIVE_LIMITS_PER_RUN, .wanted = classify_is_wanted};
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
