#include "solvers/coverage.h"

#include <assert.h>
#include <stdlib.h>

static void add_check(struct checks *checks, struct check check)
{
    assert(checks->count < MAX_CHECKS && check.forms > 0);
    checks->items[checks->count++] = check;
}

void checks_list(const struct solver *solver, struct checks *checks)
{
    checks->count = 0;
    for (const struct feature *feature = solver->features; feature && feature->name; feature++) {
        const unsigned forms = feature->items_for ? feature->items : 1;
        for (unsigned item = 0; item < feature->items; item += forms)
            add_check(checks, (struct check){.feature = feature, .first = item, .forms = forms});
    }
    for (const struct mistake *mistake = solver->mistakes; mistake->hint; mistake++)
        if (mistake->name)
            add_check(checks, (struct check){.mistake = mistake, .forms = mistake->variants});
}

/* Returns how many of the variants of CHECK apply to PUZZLE. Those are always the first ones. */
static unsigned check_forms_for(const struct check *check, const struct puzzle *puzzle)
{
    const struct feature *feature = check->feature;
    return feature && feature->items_for ? feature->items_for(puzzle) : check->forms;
}

bool check_is_shown(const struct check *check, unsigned form, struct solved_case solved)
{
    assert(form < check->forms && (check->feature || check->mistake));
    if (check->feature)
        return check->feature->shows(solved.puzzle, check->first + form);
    buf_clear(solved.scratch);
    return check->mistake->output(solved.puzzle, form, solved.scratch) &&
           !span_equal(buf_span(solved.scratch), solved.answer);
}

static bool shows_some_form(const struct check *check, struct solved_case solved)
{
    const size_t longest = check->mistake ? check->mistake->longest : 0;
    if (longest > 0 && solved.answer.len > longest)
        return true;
    const unsigned forms = check_forms_for(check, solved.puzzle);
    for (unsigned form = 0; form < forms; form++)
        if (check_is_shown(check, form, solved))
            return true;
    return false;
}

struct check_set checks_shown(const struct checks *checks, struct solved_case solved)
{
    struct check_set set = {0};
    for (size_t i = 0; i < checks->count; i++)
        set.bits[i / 64] |= (uint64_t)shows_some_form(&checks->items[i], solved) << i % 64;
    return set;
}

/* Adds what ITEM of FEATURE is called: "8", or "centre". */
static void feature_add_label(const struct feature *feature, unsigned item, struct buf *out)
{
    if (feature->labels)
        buf_add_string(out, feature->labels[item]);
    else
        buf_add_number(out, feature->first + item);
}

void check_add_name(const struct check *check, struct buf *out)
{
    const struct feature *feature = check->feature;
    buf_add_string(out, feature ? feature->name : check->mistake->name);
    if (feature && feature->items > check->forms) {
        buf_add_char(out, '-');
        feature_add_label(feature, check->first, out);
    }
}

struct coverage *coverage_new(const struct solver *solver)
{
    struct coverage *coverage = xcalloc(1, sizeof *coverage);
    coverage->solver = solver;
    checks_list(solver, &coverage->checks);
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const unsigned forms = coverage->checks.items[i].forms;
        coverage->tallies[i] = (struct tally){.missing = forms, .states = xcalloc(forms, 1)};
    }
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    if (!coverage)
        return;
    for (size_t i = 0; i < coverage->checks.count; i++)
        free(coverage->tallies[i].states);
    buf_free(&coverage->answer);
    buf_free(&coverage->scratch);
    free(coverage);
}

struct solved_case coverage_solve(struct coverage *coverage, const struct puzzle *puzzle)
{
    buf_clear(&coverage->answer);
    coverage->solver->solve(puzzle, &coverage->answer);
    return (struct solved_case){puzzle, buf_span(&coverage->answer), &coverage->scratch};
}

/* Only the missing variants are tried, so later cases of a large suite cost almost nothing. */
static void count_case(struct tally *tally, const struct check *check, struct solved_case solved)
{
    tally->cases++;
    const unsigned forms = tally->missing > 0 ? check_forms_for(check, solved.puzzle) : 0;
    for (unsigned form = 0; form < forms; form++) {
        if (tally->states[form] == FORM_MISSING && check_is_shown(check, form, solved)) {
            tally->states[form] = FORM_SHOWN;
            tally->missing--;
        }
    }
}

void coverage_add_shown(struct coverage *coverage, const struct puzzle *puzzle, struct span answer,
                        const struct check_set *shown)
{
    const struct solved_case solved = {puzzle, answer, &coverage->scratch};
    for (size_t i = 0; i < coverage->checks.count; i++)
        if (check_set_has(shown, i))
            count_case(&coverage->tallies[i], &coverage->checks.items[i], solved);
}

void coverage_add(struct coverage *coverage, const struct puzzle *puzzle)
{
    const struct solved_case solved = coverage_solve(coverage, puzzle);
    const struct check_set shown = checks_shown(&coverage->checks, solved);
    coverage_add_shown(coverage, puzzle, solved.answer, &shown);
}

static struct coverage *default_suite(const struct solver *solver, const struct rules *rules)
{
    struct coverage *coverage = coverage_new(solver);
    for (size_t i = 0; i < solver->suite_size; i++) {
        struct puzzle *puzzle = solver->generate(rules, DEFAULT_SEED, i);
        coverage_add(coverage, puzzle);
        free(puzzle);
    }
    return coverage;
}

static void mark_impossible(struct tally *tally, const struct tally *reference, unsigned forms)
{
    for (unsigned form = 0; form < forms; form++) {
        if (tally->states[form] == FORM_MISSING && reference->states[form] == FORM_MISSING) {
            tally->states[form] = FORM_IMPOSSIBLE;
            tally->missing--;
            tally->impossible++;
        }
    }
}

void coverage_rule_out(struct coverage *coverage, const struct rules *rules)
{
    if (coverage_gaps(coverage) == 0)
        return;
    struct coverage *reference = default_suite(coverage->solver, rules);
    for (size_t i = 0; i < coverage->checks.count; i++)
        mark_impossible(&coverage->tallies[i], &reference->tallies[i],
                        coverage->checks.items[i].forms);
    coverage_free(reference);
}

size_t coverage_gaps(const struct coverage *coverage)
{
    size_t gaps = 0;
    for (size_t i = 0; i < coverage->checks.count; i++)
        gaps += coverage->tallies[i].missing > 0;
    return gaps;
}

/* Some items of a feature, in rising order. */
struct feature_items {
    const struct feature *feature;
    unsigned *list;
    size_t count;
};

static void add_missing_items(const struct coverage *coverage, size_t index,
                              struct feature_items *items)
{
    const struct check *check = &coverage->checks.items[index];
    for (unsigned form = 0; form < check->forms; form++) {
        if (coverage->tallies[index].states[form] == FORM_MISSING) {
            items->list = array_grow(items->list, items->count, sizeof *items->list);
            items->list[items->count++] = check->first + form;
        }
    }
}

/* Returns the end of the range that starts at item FROM, or FROM if it has under three numbers. */
static size_t end_of_range(const struct feature_items *items, size_t from)
{
    size_t to = from;
    while (to + 1 < items->count && items->list[to + 1] == items->list[to] + 1)
        to++;
    return items->feature->labels || to < from + 2 ? from : to;
}

/* Adds "6, 9 to 12 or 24". */
static void add_labels(const struct feature_items *items, struct buf *out)
{
    for (size_t from = 0; from < items->count;) {
        const size_t to = end_of_range(items, from);
        if (from > 0)
            buf_add_string(out, to + 1 < items->count ? ", " : " or ");
        feature_add_label(items->feature, items->list[from], out);
        if (to > from) {
            buf_add_string(out, " to ");
            feature_add_label(items->feature, items->list[to], out);
        }
        from = to + 1;
    }
}

static void describe_items(const struct feature_items *items, struct buf *out)
{
    for (const char *next = items->feature->phrase; *next; next++) {
        if (*next == '*')
            add_labels(items, out);
        else
            buf_add_char(out, *next);
    }
}

void feature_describe(const struct feature *feature, unsigned item, struct buf *out)
{
    describe_items(&(struct feature_items){feature, &item, 1}, out);
}

static void describe_mistake(const struct mistake *mistake, const struct tally *tally,
                             struct buf *out)
{
    buf_printf(out, "a program that %s ", mistake->program);
    if (tally->cases == 0 || !mistake->affects) {
        buf_add_string(out,
                       tally->cases == 0
                           ? "would pass"
                           : "could pass, because only some variants of that mistake are caught");
        return;
    }
    struct feature_items items = {mistake->affects,
                                  .list = xcalloc(mistake->affects->items, sizeof *items.list)};
    for (unsigned item = 0; item < mistake->affects->items; item++) {
        bool missing = false;
        for (unsigned variant = item; variant < mistake->variants;
             variant += mistake->affects->items)
            missing |= tally->states[variant] == FORM_MISSING;
        if (missing)
            items.list[items.count++] = item;
    }
    buf_add_string(out, "could pass, because no case catches it ");
    describe_items(&items, out);
    free(items.list);
}

void gap_describe(const struct coverage *coverage, size_t check, struct buf *out)
{
    assert(coverage->tallies[check].missing > 0);
    struct feature_items items = {.feature = coverage->checks.items[check].feature};
    if (items.feature) {
        add_missing_items(coverage, check, &items);
        buf_add_string(out, "no case ");
        describe_items(&items, out);
        free(items.list);
    } else {
        describe_mistake(coverage->checks.items[check].mistake, &coverage->tallies[check], out);
    }
}

/* Whether CHECK is a narrower form of a check that is also missing. */
static bool follows_from_another(const struct coverage *coverage, const struct check *check)
{
    const struct feature *broad = check->feature;
    while (broad->narrows)
        broad--;
    for (size_t i = 0; broad != check->feature && i < coverage->checks.count; i++) {
        const struct check *other = &coverage->checks.items[i];
        if (other->feature == broad && (broad->items == 1 || other->first == check->first))
            return coverage->tallies[i].missing > 0;
    }
    return false;
}

static void describe_feature(const struct coverage *coverage, const struct feature *feature,
                             struct strings *sentences)
{
    struct feature_items items = {.feature = feature};
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const struct check *check = &coverage->checks.items[i];
        if (check->feature == feature && !follows_from_another(coverage, check))
            add_missing_items(coverage, i, &items);
    }
    if (items.count > 0) {
        struct buf sentence = {0};
        buf_add_string(&sentence, "no case ");
        describe_items(&items, &sentence);
        strings_take(sentences, sentence.data);
    }
    free(items.list);
}

struct strings gaps_describe(const struct coverage *coverage)
{
    struct strings sentences = {0};
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const struct check *check = &coverage->checks.items[i];
        if (check->feature && check->first == 0) {
            describe_feature(coverage, check->feature, &sentences);
        } else if (check->mistake && coverage->tallies[i].missing > 0) {
            struct buf sentence = {0};
            gap_describe(coverage, i, &sentence);
            strings_take(&sentences, sentence.data);
        }
    }
    return sentences;
}
