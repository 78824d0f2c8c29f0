#include "judge/marking/hints.h"

#include "batch/answer.h"

#include <stdlib.h>

/* Puts in OUT what SUSPECT prints for PUZZLE. False if that is sure to be right. */
static bool impersonate(struct suspect suspect, const struct puzzle *puzzle, struct buf *out)
{
    buf_clear(out);
    return puzzle->solver->mistakes[suspect.mistake].output(puzzle, suspect.variant, out);
}

struct suspects hints_suspect(const struct puzzle *puzzle, struct span output)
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

/* What the results say about one mistake. */
struct evidence {
    size_t explained;                                               /* wrong answers */
    enum alibi { ALIBI_UNKNOWN, ALIBI_NONE, ALIBI_FOUND } * alibis; /* for each variant */
};

/* Whether the program got a case right that SUSPECT would get wrong. */
static bool has_alibi(struct suspect suspect, const struct testset *testset,
                      const struct result results[])
{
    struct buf wrong = {0};
    bool found = false;
    for (size_t i = 0; !found && i < testset->count; i++)
        found = (results[i].verdict == VERDICT_AC || results[i].verdict == VERDICT_PE) &&
                impersonate(suspect, testset->cases[i].puzzle, &wrong) &&
                !answer_same_values(buf_span(&wrong), span_of(testset->cases[i].answer));
    buf_free(&wrong);
    return found;
}

/* Leaves in SUSPECTS one for each mistake that has no alibi, and counts it in EVIDENCE. */
static void narrow(struct suspects *suspects, const struct testset *testset,
                   const struct result results[], struct evidence evidence[])
{
    size_t kept = 0;
    for (size_t i = 0; i < suspects->count; i++) {
        const struct suspect suspect = suspects->items[i];
        enum alibi *alibi = &evidence[suspect.mistake].alibis[suspect.variant];
        if (*alibi == ALIBI_UNKNOWN)
            *alibi = has_alibi(suspect, testset, results) ? ALIBI_FOUND : ALIBI_NONE;
        if (*alibi == ALIBI_NONE &&
            (kept == 0 || suspects->items[kept - 1].mistake != suspect.mistake)) {
            suspects->items[kept++] = suspect;
            evidence[suspect.mistake].explained++;
        }
    }
    suspects->count = kept;
}

static void add_likeliest(const struct mistake mistakes[], const struct evidence evidence[],
                          size_t wrong_answers, struct result *result)
{
    /* A mistake that explains under a third of the wrong answers fits those by chance. */
    size_t most = (wrong_answers - 1) / 3;
    const char *hint = NULL;
    for (size_t i = 0; i < result->suspects.count; i++) {
        const unsigned mistake = result->suspects.items[i].mistake;
        if (evidence[mistake].explained > most) {
            most = evidence[mistake].explained;
            hint = mistakes[mistake].hint;
        }
    }
    if (hint)
        buf_printf(&result->detail, "; hint: %s", hint);
}

void hints_add(const struct testset *testset, struct result results[])
{
    const struct mistake *mistakes = testset->solver->mistakes;
    size_t count = 0;
    while (mistakes[count].hint)
        count++;
    struct evidence *evidence = xcalloc(count, sizeof *evidence);
    for (size_t i = 0; i < count; i++)
        evidence[i].alibis = xcalloc(mistakes[i].variants, sizeof *evidence->alibis);
    size_t wrong_answers = 0;
    for (size_t i = 0; i < testset->count; i++) {
        narrow(&results[i].suspects, testset, results, evidence);
        wrong_answers += results[i].verdict == VERDICT_WA;
    }
    for (size_t i = 0; i < testset->count; i++)
        add_likeliest(mistakes, evidence, wrong_answers, &results[i]);
    for (size_t i = 0; i < count; i++)
        free(evidence[i].alibis);
    free(evidence);
}
