#include "judge/marking/author_store.h"

#include <assert.h>
#include <stdlib.h>

/* NULL for a CE, which has no case. */
static const struct testcase *case_of(const struct mark *mark, const struct result *result)
{
    if (result->verdict == VERDICT_CE)
        return NULL;
    assert(mark->testset);
    return &mark->testset->cases[result - mark->results];
}

static struct run_record run_of(const struct mark *mark, const struct result *result,
                                const struct gradebook *book)
{
    const struct testcase *testcase = case_of(mark, result);
    return (struct run_record){
        .path = testcase ? testcase->path : "",
        .secret = testcase && testcase->secret,
        .weight = testcase ? testcase->weight : 0,
        .verdict = result->verdict,
        .accepted = gradebook_accepts(book, result),
        .cpu_ms = result->cpu_ms,
        .detail = buf_span(&result->detail),
        .hint = buf_span(&result->hint),
    };
}

static struct failure_record failure_of(const struct mark *mark, const struct result *result,
                                        const struct run_record runs[])
{
    if (!result)
        return (struct failure_record){0};
    struct failure_record failure = {
        .run = &runs[result - mark->results],
        .output = buf_span(&result->output),
        .output_cut = result->output_cut,
        .errors = buf_span(&result->errors),
    };
    const struct testcase *testcase = case_of(mark, result);
    if (testcase) {
        failure.puzzle = testcase->puzzle;
        failure.input = buf_span(&testcase->input);
        failure.answer = buf_span(&testcase->answer);
    }
    return failure;
}

/* Fills in RUNS too. */
static struct program_record program_of(const struct mark *mark, const struct gradebook *book,
                                        struct run_record runs[])
{
    for (size_t i = 0; i < mark->count; i++)
        runs[i] = run_of(mark, &mark->results[i], book);
    return (struct program_record){
        .path = mark->path,
        .missing = !mark->program,
        .solver = mark->testset ? mark->testset->name : "",
        .passed = mark->passed,
        .cases = mark->testset ? mark->testset->count : 0,
        .score = mark->score,
        .runs = runs,
        .run_count = mark->count,
        .first = failure_of(mark, mark->first_failure, runs),
        .smallest = failure_of(mark, mark->smallest_failure, runs),
    };
}

static void fill_programs(struct author_store *author_store, const struct standing *standing,
                          const struct gradebook *book)
{
    size_t runs = 0;
    for (size_t i = 0; i < standing->count; i++)
        runs += standing->marks[i].count;
    author_store->runs = xcalloc(runs, sizeof *author_store->runs);
    author_store->programs = xcalloc(standing->count, sizeof *author_store->programs);
    struct run_record *next = author_store->runs;
    for (size_t i = 0; i < standing->count; next += standing->marks[i++].count)
        author_store->programs[i] = program_of(&standing->marks[i], book, next);
}

void author_store_fill(struct author_store *author_store, const struct standing *standing,
                       const struct gradebook *book)
{
    fill_programs(author_store, standing, book);
    for (size_t i = 0; i < book->testsets->count; i++)
        author_store->best[i] =
            (struct best_score){book->testsets->items[i].name, standing->best[i]};
    author_store->record = (struct author_record){
        .name = standing->submission->author,
        .id = standing->submission->id,
        .late = standing->submission->late,
        .score = standing->score,
        .points = book->points,
        .note = buf_span(&standing->note),
        .programs = author_store->programs,
        .program_count = standing->count,
        .best = author_store->best,
        .puzzle_count = book->testsets->count,
    };
}

void author_store_free(struct author_store *author_store)
{
    free(author_store->programs);
    free(author_store->runs);
}
