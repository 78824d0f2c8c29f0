/*
 * Nothing tells how large a file is until it is read, so a bundle that suits small cases may turn
 * out to hold 128 large ones. Its worker then stops early, and when the bundle's turn comes, the
 * rest go through a pipeline of their own, one to a bundle. So the work in flight is bounded by
 * bytes, and large cases still use every processor.
 */
#include "batch/pipeline.h"

#include "batch/pool.h"

enum { BUNDLES_PER_WORKER = 4, FILES_PER_WORKER = 8 };

static void work(void *job, void *worker, void *context)
{
    const struct pipeline *pipeline = context;
    bundle_grade(job, worker, pipeline->batch);
}

static void leave(void *worker)
{
    grader_free(worker);
}

static void release(void *job)
{
    bundle_free(job);
}

static void count_skipped(const struct pipeline *pipeline, const struct find *find,
                          const struct grade *grade)
{
    const struct sink *sink = pipeline->batch->sink;
    if (grade->fate == FATE_LONE_ANSWER)
        sink_warn(sink, find->file.path, "%s", grade->detail.data);
    else
        sink_detail(sink, find->file.path, "skipped: %s", grade->detail.data);
    if (find->has_answer)
        sink_detail(sink, find->answer.path, "skipped: the file that it goes with is no case");
    pipeline->summary->skipped += 1U + find->has_answer;
    pipeline->summary->lone_answers += grade->fate == FATE_LONE_ANSWER;
}

static bool take_row(const struct pipeline *pipeline, const struct find *find, struct grade *grade)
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
    if (item->grade.fate == FATE_ROW)
        return take_row(pipeline, &item->find, &item->grade);
    if (item->grade.fate == FATE_WRITE_FAILED)
        return diag_fail_in(pipeline->diag, item->find.answer.path, "cannot write the answer: %s",
                            item->grade.detail.data);
    count_skipped(pipeline, &item->find, &item->grade);
    return true;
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

static bool retire(void *job, void *context)
{
    const struct pipeline *pipeline = context;
    struct bundle *bundle = job;
    for (size_t i = 0; i < bundle->graded; i++)
        if (!retire_item(pipeline, &bundle->items[i]))
            return false;
    return bundle->graded == bundle->count || grade_the_rest(*pipeline, bundle);
}

void pipeline_start(struct pipeline *pipeline)
{
    pipeline->pool = pool_start(&(struct pool_plan){
        .workers = pool_workers(pipeline->batch->jobs, FILES_PER_WORKER),
        .window = BUNDLES_PER_WORKER,
        .context = pipeline,
        .diag = pipeline->diag,
        .work = work,
        .worker_size = sizeof(struct grader),
        .leave = leave,
        .retire = retire,
        .release = release,
    });
}

bool pipeline_submit(struct pipeline *pipeline, struct bundle *bundle)
{
    return pool_submit(pipeline->pool, bundle);
}

bool pipeline_finish(struct pipeline *pipeline)
{
    return pool_finish(pipeline->pool);
}
