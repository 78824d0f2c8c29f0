/*
 * One wrong output can fit several mistakes by chance, so each is weighed against all the results
 * of the program. A mistake is named as the cause of a wrong answer only if it
 *
 *   - would print just that, and would pass every case that the program passed;
 *   - explains more of the wrong answers than any other mistake that would;
 *   - explains more than chance does: two in three of them, or with few cases all and at least two;
 *   - explains more than the simplest cause: a program that always prints the same thing.
 *
 * A long value does not match by chance, so that alone meets the third condition.
 */
#include "judge/marks/mistakes.h"

#include "grade/answer.h"
#include "solvers/coverage.h"

#include <stdlib.h>

enum { FEW_CASES = 10, LONG_VALUE = 8 };

/* What the results say about one mistake. */
struct evidence {
    size_t explained;                                                     /* wrong answers */
    enum variant_fit { FIT_UNKNOWN, FIT_POSSIBLE, FIT_RULED_OUT } * fits; /* for each variant */
};

struct weighing {
    const struct test_set *set;
    struct result *results;
    struct evidence *evidence; /* for each mistake */
    struct suspects *suspects; /* for each result, those that are not ruled out */
    size_t finished;
    size_t wrong;
};

/* Whether the program got a case right that SUSPECT would get wrong. */
static bool is_ruled_out(struct suspect suspect, const struct weighing *weighing)
{
    const struct test_case *cases = weighing->set->cases;
    struct buf wrong = {0};
    bool found = false;
    for (size_t i = 0; !found && i < weighing->set->count; i++)
        found = weighing->results[i].right_values &&
                suspect_output(suspect, cases[i].puzzle, &wrong) &&
                !answer_same_values(buf_span(&wrong), buf_span(&cases[i].answer));
    buf_free(&wrong);
    return found;
}

/* Returns one of SUSPECTS for each mistake that is not ruled out, and counts it as evidence. */
static struct suspects narrow(const struct suspects *suspects, const struct weighing *weighing)
{
    struct suspects kept = {0};
    for (size_t i = 0; i < suspects->count; i++) {
        const struct suspect suspect = suspects->items[i];
        struct evidence *evidence = &weighing->evidence[suspect.mistake];
        enum variant_fit *fit = &evidence->fits[suspect.variant];
        if (*fit == FIT_UNKNOWN)
            *fit = is_ruled_out(suspect, weighing) ? FIT_RULED_OUT : FIT_POSSIBLE;
        if (*fit == FIT_RULED_OUT)
            continue;
        if (kept.count > 0 && kept.items[kept.count - 1].mistake == suspect.mistake)
            continue;
        kept.items = array_grow(kept.items, kept.count, sizeof *kept.items);
        kept.items[kept.count++] = suspect;
        evidence->explained++;
    }
    return kept;
}

/* The suspect that explains more than any other; NULL if there is none, or a tie. */
static const struct suspect *best_fit(const struct suspects *suspects,
                                      const struct weighing *weighing)
{
    const struct suspect *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < suspects->count; i++) {
        const size_t explained = weighing->evidence[suspects->items[i].mistake].explained;
        if (explained >= most)
            best = explained > most ? &suspects->items[i] : NULL;
        most = explained > most ? explained : most;
    }
    return best;
}

static bool has_long_value(const struct buf *output)
{
    size_t run = 0;
    for (size_t i = 0; i < output->len && run < LONG_VALUE; i++)
        run = is_digit(output->data[i]) ? run + 1 : 0;
    return run == LONG_VALUE;
}

static bool is_beyond_chance(size_t explained, const struct weighing *weighing)
{
    return weighing->finished < FEW_CASES ? explained == weighing->wrong && explained > 1
                                          : 3 * explained > 2 * weighing->wrong;
}

/* Whether always printing what RESULT did accounts for as much as a mistake that EXPLAINED. */
static bool may_be_constant(const struct result *result, size_t explained,
                            const struct weighing *weighing)
{
    const struct span output = buf_span(&result->output);
    size_t alike = 0;
    size_t alike_and_wrong = 0;
    for (size_t i = 0; i < weighing->set->count; i++) {
        const struct result *other = &weighing->results[i];
        const struct buf *printed =
            other->right_values ? &weighing->set->cases[i].answer : &other->output;
        const bool same =
            result_is_finished(other) && answer_same_values(output, buf_span(printed));
        alike += same;
        alike_and_wrong += same && other->verdict == VERDICT_WA;
    }
    return (alike == weighing->finished && alike > 1) || alike_and_wrong > explained;
}

static void name_mistake(struct result *result, const struct suspects *suspects,
                         const struct weighing *weighing)
{
    const struct suspect *best = best_fit(suspects, weighing);
    if (!best || result->hint.len > 0)
        return;
    const size_t explained = weighing->evidence[best->mistake].explained;
    if (!has_long_value(&result->output) && !is_beyond_chance(explained, weighing))
        return;
    if (may_be_constant(result, explained, weighing))
        return;
    result->mistake = weighing->set->solver->mistakes[best->mistake].hint;
    buf_add_string(&result->hint, result->mistake);
}

/* Whether the cases with ITEM of FEATURE are exactly those that the program got wrong. */
static bool separates(const struct feature *feature, unsigned item, const struct weighing *weighing)
{
    for (size_t i = 0; i < weighing->set->count; i++) {
        const struct puzzle *puzzle = weighing->set->cases[i].puzzle;
        const bool shows = puzzle_is_within_statement(puzzle) &&
                           (!feature->items_for || item < feature->items_for(puzzle)) &&
                           feature->shows(puzzle, item);
        if (shows == (weighing->results[i].verdict >= VERDICT_PE))
            return false;
    }
    return true;
}

static void describe_shared_feature(const struct weighing *weighing, struct buf *out)
{
    for (const struct feature *feature = weighing->set->solver->features; feature && feature->name;
         feature++) {
        for (unsigned item = 0; item < feature->items; item++) {
            if (!separates(feature, item, weighing))
                continue;
            buf_printf(out, "every failing %s ",
                       weighing->set->omits_secret_cases ? "public case" : "case");
            feature_describe(feature, item, out);
            return;
        }
    }
}

/*
 * When no failure has a hint, says what the failing cases have in common. One case proves nothing.
 */
static void add_feature_hints(const struct weighing *weighing)
{
    const size_t count = weighing->set->count;
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        if (weighing->results[i].hint.len > 0 || weighing->results[i].verdict == VERDICT_TLE)
            return;
        failed += weighing->results[i].verdict < VERDICT_PE;
    }
    struct buf hint = {0};
    if (failed > 1 && failed < count)
        describe_shared_feature(weighing, &hint);
    for (size_t i = 0; i < count; i++)
        if (weighing->results[i].verdict < VERDICT_PE)
            buf_add(&weighing->results[i].hint, buf_span(&hint));
    buf_free(&hint);
}

void mistakes_add_hints(const struct test_set *set, struct result results[])
{
    const struct mistake *mistakes = set->solver->mistakes;
    size_t count = 0;
    while (mistakes[count].hint)
        count++;
    struct weighing weighing = {set, results, .evidence = xcalloc(count, sizeof *weighing.evidence),
                                .suspects = xcalloc(set->count, sizeof *weighing.suspects)};
    for (size_t i = 0; i < count; i++)
        weighing.evidence[i].fits = xcalloc(mistakes[i].variants, sizeof(enum variant_fit));
    for (size_t i = 0; i < set->count; i++) {
        weighing.suspects[i] = narrow(&results[i].suspects, &weighing);
        weighing.finished += result_is_finished(&results[i]);
        weighing.wrong += results[i].verdict == VERDICT_WA;
    }
    for (size_t i = 0; i < set->count; i++)
        name_mistake(&results[i], &weighing.suspects[i], &weighing);
    add_feature_hints(&weighing);
    for (size_t i = 0; i < count; i++)
        free(weighing.evidence[i].fits);
    free(weighing.evidence);
    for (size_t i = 0; i < set->count; i++)
        free(weighing.suspects[i].items);
    free(weighing.suspects);
}
