#include "solvers/gaps.h"

#include <assert.h>
#include <stdlib.h>

/* Some items of a feature, in rising order. */
struct items {
    const struct feature *feature;
    unsigned *list;
    size_t count;
};

static void add_missing_items(const struct coverage *coverage, size_t index, struct items *items)
{
    const struct check *check = &coverage->checks.items[index];
    for (unsigned form = 0; form < check->forms; form++) {
        if (coverage->tallies[index].states[form] == FORM_MISSING) {
            items->list = array_grow(items->list, items->count, sizeof *items->list);
            items->list[items->count++] = check->first + form;
        }
    }
}

/* The last item that can be written with item FROM as a range, which needs three numbers. */
static size_t end_of_range(const struct items *items, size_t from)
{
    size_t to = from;
    while (to + 1 < items->count && items->list[to + 1] == items->list[to] + 1)
        to++;
    return items->feature->labels || to < from + 2 ? from : to;
}

/* Adds "6, 9 to 12 or 24". */
static void add_labels(const struct items *items, struct buf *out)
{
    for (size_t from = 0; from < items->count;) {
        const size_t to = end_of_range(items, from);
        buf_add_string(out, from == 0 ? "" : to + 1 < items->count ? ", " : " or ");
        feature_add_label(items->feature, items->list[from], out);
        if (to > from) {
            buf_add_string(out, " to ");
            feature_add_label(items->feature, items->list[to], out);
        }
        from = to + 1;
    }
}

static void describe_items(const struct items *items, struct buf *out)
{
    buf_add_string(out, "no case ");
    for (const char *next = items->feature->phrase; *next; next++) {
        if (*next == '*')
            add_labels(items, out);
        else
            buf_add_char(out, *next);
    }
}

static void describe_mistake(const struct mistake *mistake, const struct tally *tally,
                             struct buf *out)
{
    buf_printf(out, "a program that %s ", mistake->program);
    if (tally->cases == 0)
        buf_add_string(out, "would pass");
    else
        buf_printf(out, "could pass, in %u of its %u forms", tally->missing,
                   mistake->variants - tally->excused);
}

void gap_describe(const struct coverage *coverage, size_t check, struct buf *out)
{
    assert(coverage->tallies[check].missing > 0);
    struct items items = {.feature = coverage->checks.items[check].feature};
    if (items.feature) {
        add_missing_items(coverage, check, &items);
        describe_items(&items, out);
        free(items.list);
    } else {
        describe_mistake(coverage->checks.items[check].mistake, &coverage->tallies[check], out);
    }
}

/* Whether CHECK narrows one that no case shows either. */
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
    struct items items = {.feature = feature};
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const struct check *check = &coverage->checks.items[i];
        if (check->feature == feature && !follows_from_another(coverage, check))
            add_missing_items(coverage, i, &items);
    }
    if (items.count > 0) {
        struct buf sentence = {0};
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
