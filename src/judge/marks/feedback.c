#include "judge/marks/feedback.h"

#include "judge/marks/causes.h"
#include "judge/marks/hints.h"

#include <stdlib.h>

static void list_verdicts(struct feedback *feedback, const struct result results[], size_t count)
{
    feedback->verdicts = xcalloc(count, sizeof *feedback->verdicts);
    feedback->count = count;
    for (size_t i = 0; i < count; i++) {
        struct case_verdict *shown = &feedback->verdicts[i];
        shown->weight = results[i].test->weight;
        shown->verdict = results[i].verdict;
        shown->accepted = results[i].accepted;
        if (results[i].test->secret)
            shown->mistake = results[i].mistake;
        else
            shown->name = results[i].test->name;
    }
}

/* Returns a copy of RESULT that owns HINT, and borrows everything else. */
static struct result with_hint(const struct result *result, struct span hint)
{
    struct result copy = *result;
    copy.hint = (struct buf){0};
    copy.mistake = NULL;
    buf_add(&copy.hint, hint);
    return copy;
}

static void keep_examples(struct feedback *feedback, const struct result results[], size_t count)
{
    const struct result *chosen[MAX_EXAMPLES_SHOWN];
    feedback->example_count = causes_choose_examples(results, count, chosen);
    if (feedback->example_count == 0)
        return;
    feedback->examples = xcalloc(feedback->example_count, sizeof *feedback->examples);
    for (size_t i = 0; i < feedback->example_count; i++)
        feedback->examples[i] = with_hint(chosen[i], buf_span(&chosen[i]->hint));
}

static void comment_on_result(const struct result *result, struct buf *out)
{
    buf_add_string(out, verdict_name(result->verdict));
    if (result->test)
        buf_printf(out, " on %s", result->test->name);
    buf_add_string(out, ": ");
    result_describe(result, out);
}

static void comment_on_secret(const struct case_verdict *secret, struct buf *out)
{
    buf_printf(out, "%s on a secret case", verdict_name(secret->verdict));
    if (secret->mistake)
        buf_printf(out, "; hint: %s", secret->mistake);
}

static void write_comment(struct feedback *feedback, const struct result public_results[])
{
    size_t passed = 0;
    size_t public_passed = 0;
    for (; passed < feedback->count && feedback->verdicts[passed].accepted; passed++)
        public_passed += feedback->verdicts[passed].name != NULL;
    if (passed == feedback->count)
        return;
    if (feedback->verdicts[passed].name)
        comment_on_result(&public_results[public_passed], &feedback->comment);
    else
        comment_on_secret(&feedback->verdicts[passed], &feedback->comment);
}

static void explain_public_cases(struct feedback *feedback, const struct program *program,
                                 const struct test_set *set, const struct result results[])
{
    struct test_set public_set = {.solver = set->solver,
                                  .cases = xcalloc(set->count, sizeof *set->cases)};
    struct result *public_results = xcalloc(set->count, sizeof *public_results);
    for (size_t i = 0; i < set->count; i++) {
        if (set->cases[i].secret)
            continue;
        public_set.cases[public_set.count] = set->cases[i];
        public_results[public_set.count++] = with_hint(&results[i], span_of(""));
    }
    public_set.omits_secret_cases = public_set.count < set->count;
    if (public_set.count > 0)
        hints_add(program, &public_set, public_results);
    keep_examples(feedback, public_results, public_set.count);
    write_comment(feedback, public_results);
    for (size_t i = 0; i < public_set.count; i++)
        buf_free(&public_results[i].hint);
    free(public_results);
    free(public_set.cases);
}

struct feedback feedback_make(const struct program *program, const struct test_set *set,
                              const struct result results[])
{
    struct feedback feedback = {0};
    if (results->verdict == VERDICT_CE) {
        keep_examples(&feedback, results, 1);
        comment_on_result(results, &feedback.comment);
        return feedback;
    }
    list_verdicts(&feedback, results, set->count);
    explain_public_cases(&feedback, program, set, results);
    return feedback;
}

bool feedback_shows(const struct feedback *feedback, const struct result *result)
{
    for (size_t i = 0; i < feedback->example_count; i++)
        if (feedback->examples[i].test == result->test)
            return true;
    return false;
}

void feedback_free(struct feedback *feedback)
{
    for (size_t i = 0; i < feedback->example_count; i++)
        buf_free(&feedback->examples[i].hint);
    free(feedback->examples);
    free(feedback->verdicts);
    buf_free(&feedback->comment);
    *feedback = (struct feedback){0};
}
