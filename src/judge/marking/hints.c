#include "judge/marking/hints.h"

#include "judge/marking/blame.h"

#include <stdlib.h>

static void give(struct result *result, const char *hint)
{
    if (hint && result->hint.len == 0)
        buf_add_string(&result->hint, hint);
}

static size_t count_verdicts(const struct testset *testset, const struct result results[],
                             enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < testset->count; i++)
        count += results[i].verdict == verdict;
    return count;
}

/* A few short answers turn up by chance in any long output, so most wrong ones must have them. */
static void hint_at_prompts(const struct testset *testset, struct result results[])
{
    bool *prompts = xcalloc(testset->count, sizeof *prompts);
    size_t count = 0;
    for (size_t i = 0; i < testset->count; i++) {
        prompts[i] = (results[i].verdict == VERDICT_WA || results[i].verdict == VERDICT_RE) &&
                     habit_has_prompts(buf_span(&testset->cases[i].answer),
                                       buf_span(&results[i].output), testset->solver);
        count += prompts[i];
    }
    for (size_t i = 0; i < testset->count; i++)
        if (prompts[i] && 2 * count > count_verdicts(testset, results, VERDICT_WA))
            give(&results[i], "the right values are there, but so are prompts or other words; "
                              "print nothing but the answer");
    free(prompts);
}

/* A program that never finishes, or that times out on an easy case, is stuck and not just slow. */
static void hint_at_slowness(const struct testset *testset, struct result results[])
{
    struct buf *hints = xcalloc(testset->count, sizeof *hints);
    bool finished = false;
    bool stuck = false;
    for (size_t i = 0; i < testset->count; i++) {
        finished |= result_is_finished(&results[i]);
        stuck |=
            results[i].verdict == VERDICT_TLE &&
            (results[i].idled || !testset->solver->slow_hint(testset->cases[i].puzzle, &hints[i]));
    }
    for (size_t i = 0; i < testset->count; i++) {
        /* The solver's hint is about the case itself. */
        const bool hidden = hints[i].data && testset->cases[i].secret;
        const char *hint = hidden
                               ? "too many possibilities to list; compute the answer without them"
                               : hints[i].data;
        give(&results[i], finished && !stuck ? hint : NULL);
        buf_free(&hints[i]);
    }
    free(hints);
}

void hints_add(const struct trial *trial, struct result results[])
{
    const struct testset *testset = trial->testset;
    if (results->verdict == VERDICT_CE) {
        give(results, habit_of_source(trial->program, results));
        return;
    }
    const size_t right =
        count_verdicts(testset, results, VERDICT_AC) + count_verdicts(testset, results, VERDICT_PE);
    hint_at_prompts(testset, results);
    for (size_t i = 0; i < testset->count; i++) {
        give(&results[i], habit_of_ending(trial->program, &results[i]));
        give(&results[i], habit_of_files(trial->program, &results[i], 2 * right < testset->count));
    }
    if (testset->solver)
        blame_mistakes(testset, results);
    if (testset->solver && testset->solver->slow_hint)
        hint_at_slowness(testset, results);
}
