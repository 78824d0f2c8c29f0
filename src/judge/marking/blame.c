/*
 * One wrong output can fit several mistakes by chance, so each is weighed against all the results
 * of the program. A mistake is blamed for a wrong answer only if it
 *
 *   - would print just that, and would pass every case that the program passed;
 *   - explains more of the wrong answers than any other mistake that would;
 *   - explains more than chance does: two in three of them, or with few cases all and at least two;
 *   - does better than the dullest cause, a program that prints the same whatever it is given.
 *
 * A long value does not match by chance, so that alone meets the third condition.
 */
#include "judge/marking/blame.h"

#include "batch/answer.h"

#include <stdlib.h>

enum { FEW_CASES = 10, LONG_VALUE = 8 };

/* What the results say about one mistake. */
struct evidence {
    size_t explained;                                               /* wrong answers */
    enum alibi { ALIBI_UNKNOWN, ALIBI_NONE, ALIBI_FOUND } * alibis; /* for each variant */
};

struct inquiry {
    const struct testset *testset;
    struct result *results;
    struct evidence *evidence; /* for each mistake */
    size_t finished;
    size_t wrong;
};

/* Puts in OUT what SUSPECT prints for PUZZLE. False if that is sure to be right. */
static bool impersonate(struct suspect suspect, const struct puzzle *puzzle, struct buf *out)
{
    buf_clear(out);
    return puzzle->solver->mistakes[suspect.mistake].output(puzzle, suspect.variant, out);
}

struct suspects blame_suspects(const struct puzzle *puzzle, struct span output)
{
    const struct mistake *mistakes = puzzle->solver->mistakes;
    struct suspects found = {0};
    struct buf wrong = {0};
    for (struct suspect s = {0}; mistakes[s.mistake].hint; s.mistake++) {
        for (s.variant = 0; s.variant < mistakes[s.mistake].variants; s.variant++) {
            if (impersonate(s, puzzle, &wrong) && answer_same_values(buf_span(&wrong), output)) {
                found.items = array_grow(found.items, found.count, sizeof *found.items);
                found.items[found.count++] = s;
            }
        }
    }
    buf_free(&wrong);
    return found;
}

/* Whether the program got a case right that SUSPECT would get wrong. */
static bool has_alibi(struct suspect suspect, const struct inquiry *inquiry)
{
    const struct testcase *cases = inquiry->testset->cases;
    struct buf wrong = {0};
    bool found = false;
    for (size_t i = 0; !found && i < inquiry->testset->count; i++)
        found = inquiry->results[i].right_values && impersonate(suspect, cases[i].puzzle, &wrong) &&
                !answer_same_values(buf_span(&wrong), buf_span(&cases[i].answer));
    buf_free(&wrong);
    return found;
}

/* Leaves in SUSPECTS one for each mistake that has no alibi, and counts it in the evidence. */
static void narrow(struct suspects *suspects, const struct inquiry *inquiry)
{
    size_t kept = 0;
    for (size_t i = 0; i < suspects->count; i++) {
        const struct suspect suspect = suspects->items[i];
        struct evidence *evidence = &inquiry->evidence[suspect.mistake];
        enum alibi *alibi = &evidence->alibis[suspect.variant];
        if (*alibi == ALIBI_UNKNOWN)
            *alibi = has_alibi(suspect, inquiry) ? ALIBI_FOUND : ALIBI_NONE;
        if (*alibi == ALIBI_NONE &&
            (kept == 0 || suspects->items[kept - 1].mistake != suspect.mistake)) {
            suspects->items[kept++] = suspect;
            evidence->explained++;
        }
    }
    suspects->count = kept;
}

/* The suspect that explains more than any other; NULL if there is none, or a tie. */
static const struct suspect *prime_suspect(const struct suspects *suspects,
                                           const struct inquiry *inquiry)
{
    const struct suspect *prime = NULL;
    size_t most = 0;
    for (size_t i = 0; i < suspects->count; i++) {
        const size_t explained = inquiry->evidence[suspects->items[i].mistake].explained;
        if (explained >= most)
            prime = explained > most ? &suspects->items[i] : NULL;
        most = explained > most ? explained : most;
    }
    return prime;
}

static bool has_long_value(const struct buf *output)
{
    size_t run = 0;
    for (size_t i = 0; i < output->len && run < LONG_VALUE; i++)
        run = is_digit(output->data[i]) ? run + 1 : 0;
    return run == LONG_VALUE;
}

static bool is_beyond_chance(size_t explained, const struct inquiry *inquiry)
{
    return inquiry->finished < FEW_CASES ? explained == inquiry->wrong && explained > 1
                                         : 3 * explained > 2 * inquiry->wrong;
}

/* Whether always printing what RESULT did accounts for as much as a mistake that EXPLAINED. */
static bool may_be_constant(const struct result *result, size_t explained,
                            const struct inquiry *inquiry)
{
    const struct span output = buf_span(&result->output);
    size_t alike = 0;
    size_t alike_and_wrong = 0;
    for (size_t i = 0; i < inquiry->testset->count; i++) {
        const struct result *other = &inquiry->results[i];
        const struct buf *printed =
            other->right_values ? &inquiry->testset->cases[i].answer : &other->output;
        const bool same =
            result_is_finished(other) && answer_same_values(output, buf_span(printed));
        alike += same;
        alike_and_wrong += same && other->verdict == VERDICT_WA;
    }
    return (alike == inquiry->finished && alike > 1) || alike_and_wrong > explained;
}

static void blame(struct result *result, const struct inquiry *inquiry)
{
    const struct suspect *prime = prime_suspect(&result->suspects, inquiry);
    if (!prime || result->hint.len > 0)
        return;
    const size_t explained = inquiry->evidence[prime->mistake].explained;
    if ((has_long_value(&result->output) || is_beyond_chance(explained, inquiry)) &&
        !may_be_constant(result, explained, inquiry))
        buf_add_string(&result->hint, inquiry->testset->solver->mistakes[prime->mistake].hint);
}

void blame_mistakes(const struct testset *testset, struct result results[])
{
    const struct mistake *mistakes = testset->solver->mistakes;
    size_t count = 0;
    while (mistakes[count].hint)
        count++;
    struct inquiry inquiry = {testset, results,
                              .evidence = xcalloc(count, sizeof *inquiry.evidence)};
    for (size_t i = 0; i < count; i++)
        inquiry.evidence[i].alibis = xcalloc(mistakes[i].variants, sizeof(enum alibi));
    for (size_t i = 0; i < testset->count; i++) {
        narrow(&results[i].suspects, &inquiry);
        inquiry.finished += result_is_finished(&results[i]);
        inquiry.wrong += results[i].verdict == VERDICT_WA;
    }
    for (size_t i = 0; i < testset->count; i++)
        blame(&results[i], &inquiry);
    for (size_t i = 0; i < count; i++)
        free(inquiry.evidence[i].alibis);
    free(inquiry.evidence);
}
