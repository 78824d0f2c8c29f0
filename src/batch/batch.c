#include "batch/batch.h"

#include "base/message.h"
#include "batch/argument.h"
#include "batch/naming.h"
#include "batch/pool.h"
#include "files/path.h"
#include "tables/catalog.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

enum {
    /* Bundles grow from one case to this many: a few large cases still spread over the workers. */
    MOST_IN_A_BUNDLE = 128,
    BUNDLES_PER_WORKER = 4,
    FILES_PER_WORKER = 4,
};

/*
 * Files that go to a worker together. Their strings are packed in order, each with its NUL, and are
 * pointed at only when the buffer has stopped growing.
 */
struct bundle {
    struct buf paths;   /* for each item: its path, its answer's path and its reason */
    struct buf results; /* for each item: its answer, what was expected and the detail */
    size_t count;
    size_t capacity;
    struct item {
        struct find find;
        struct grade grade;
    } items[];
};

struct run {
    const struct batch *batch;
    struct summary *summary;
    struct pool *pool;
    struct bundle *filling;
    size_t submitted;
};

static void pack(struct buf *buf, struct span text)
{
    buf_add(buf, (struct span){text.data, text.len + 1});
}

static struct span unpack(const char **next)
{
    const struct span text = span_of(*next);
    *next += text.len + 1;
    return text;
}

static void work(void *job, void *worker, void *context)
{
    const struct run *run = context;
    struct bundle *bundle = job;
    const char *next = bundle->paths.data;
    for (struct item *item = bundle->items; item < bundle->items + bundle->count; item++) {
        item->find.file.path = unpack(&next).data;
        item->find.answer.path = unpack(&next).data;
        item->find.reason = unpack(&next).data;
        item->grade = grade_find(worker, &item->find, run->batch->write);
        pack(&bundle->results, item->grade.answer);
        pack(&bundle->results, item->grade.expected);
        pack(&bundle->results, item->grade.detail);
        if (!run->batch->keep_puzzles) {
            free(item->grade.puzzle);
            item->grade.puzzle = NULL;
        }
    }
}

static void leave(void *worker)
{
    grader_free(worker);
}

static bool batch_spares(const struct batch *batch, struct listed_file file, const char *what)
{
    struct diag diag;
    if (reports_spare(batch->reports, file, what, &diag))
        return true;
    say_failure(&diag);
    return false;
}

static bool retire_item(const struct run *run, const struct find *find, struct grade *grade)
{
    const struct batch *batch = run->batch;
    switch (grade->fate) {
    case FATE_WRITE_FAILED:
        say_about(find->answer.path, "cannot write the answer: %s", grade->detail.data);
        return false;
    case FATE_SKIPPED:
        if (batch->verbose)
            say_about(find->file.path, "skipped: %s", grade->detail.data);
        run->summary->skipped++;
        return true;
    case FATE_LONE_ANSWER:
        say_about(find->file.path, "warning: %s", grade->detail.data);
        run->summary->skipped++;
        return true;
    case FATE_ROW:
        break;
    }
    summary_count(run->summary, grade->status, find->file.path, grade->detail);
    run->summary->warned += grade->warned;
    run->summary->written += grade->wrote_answer;
    return batch_spares(batch, find->file, "one of the cases") &&
           batch_spares(batch, find->answer, "the answer file of a case") &&
           batch->take_row(find, grade, batch->context);
}

static bool retire(void *job, void *context)
{
    struct bundle *bundle = job;
    const char *next = bundle->results.data;
    for (struct item *item = bundle->items; item < bundle->items + bundle->count; item++) {
        item->grade.answer = unpack(&next);
        item->grade.expected = unpack(&next);
        item->grade.detail = unpack(&next);
        if (!retire_item(context, &item->find, &item->grade))
            return false;
    }
    return true;
}

static void release(void *job)
{
    struct bundle *bundle = job;
    for (size_t i = 0; i < bundle->count; i++) {
        settings_release(bundle->items[i].find.settings);
        free(bundle->items[i].grade.puzzle);
    }
    buf_free(&bundle->paths);
    buf_free(&bundle->results);
    free(bundle);
}

static bool submit(struct run *run)
{
    struct bundle *bundle = run->filling;
    run->filling = NULL;
    run->submitted++;
    return !bundle || pool_submit(run->pool, bundle);
}

static bool add_find(const struct find *find, void *context)
{
    struct run *run = context;
    if (!run->filling) {
        const size_t capacity = MIN(1 + run->submitted / 2, MOST_IN_A_BUNDLE);
        run->filling = xmalloc(sizeof *run->filling + capacity * sizeof(struct item));
        *run->filling = (struct bundle){.capacity = capacity};
    }
    struct bundle *bundle = run->filling;
    bundle->items[bundle->count++] = (struct item){.find = *find};
    settings_share(find->settings);
    pack(&bundle->paths, span_of(find->file.path));
    pack(&bundle->paths, span_of(find->answer.path));
    pack(&bundle->paths, span_of(find->reason));
    return bundle->count < bundle->capacity || submit(run);
}

/* `-o *.in`, with the report's name forgotten, aims at a file that the batch will never see. */
static bool spares_test_data(const struct batch *batch, const struct report *report)
{
    const char *target = report->file.target;
    struct stat status;
    if (!target || stat(target, &status) != 0 || status.st_size == 0 ||
        report_has_header(target, report->signature))
        return true;
    const struct span name = span_of(path_name(target));
    const char *what = catalog_is_yaml(target)        ? "a YAML file"
                       : name_is_like_an_answer(name) ? "an answer file"
                       : name_is_like_a_case(name)    ? "a case"
                                                      : NULL;
    return !what || batch_spares(batch, (struct listed_file){.path = target}, what);
}

/* Finds what can be found wrong before any case is read. */
static bool check_arguments(const struct batch *batch)
{
    bool ok = true;
    for (size_t i = 0; i < batch->path_count; i++)
        ok &= argument_is_usable(batch->paths[i]);
    for (const struct report *report = batch->reports->first; ok && report; report = report->next)
        ok = spares_test_data(batch, report);
    return ok;
}

bool batch_run(const struct batch *batch, struct summary *summary)
{
    if (!check_arguments(batch))
        return false;
    struct diag diag;
    struct settings *base = settings_from_options(batch->choices, &diag);
    if (!base) {
        say_failure(&diag);
        return false;
    }
    struct run run = {.batch = batch, .summary = summary};
    run.pool = pool_start(&(struct pool_plan){
        .workers = pool_workers(batch->jobs, FILES_PER_WORKER),
        .window = BUNDLES_PER_WORKER,
        .context = &run,
        .work = work,
        .worker_size = sizeof(struct grader),
        .leave = leave,
        .retire = retire,
        .release = release,
    });
    bool ok = walk(batch->paths, batch->path_count, base, add_find, &run);
    ok &= submit(&run);
    ok &= pool_finish(run.pool);
    settings_release(base);
    if (ok && summary_cases(summary) == 0) {
        say("found no cases (%zu skipped%s); ninegrid-cases(5) says which files are cases",
            summary->skipped, summary->skipped > 0 && !batch->verbose ? ": -v names them" : "");
        return false;
    }
    return ok;
}
