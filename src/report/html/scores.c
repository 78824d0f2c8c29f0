#include "report/html/scores.h"

#include "report/html/people.h"

#include <stdlib.h>
#include <sys/param.h>

void scores_count(struct scores *scores, const struct author_record *author, size_t failure)
{
    scores->items = array_grow(scores->items, scores->count, sizeof *scores->items);
    struct score *score = &scores->items[scores->count];
    *score = (struct score){author->score, .order = scores->count++};
    add_linked_author(&score->author, author, failure);
    scores->points = author->points;
    scores->full_marks += author->score == author->points;
}

static int lowest_first(const void *first, const void *second)
{
    const struct score *a = first;
    const struct score *b = second;
    if (a->hundredths != b->hundredths)
        return a->hundredths < b->hundredths ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void scores_rank(struct scores *scores)
{
    qsort(scores->items, scores->count, sizeof *scores->items, lowest_first);
}

void scores_add_averages(struct buf *out, const struct scores *scores)
{
    const size_t count = scores->count;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += scores->items[i].hundredths;
    const uint64_t middle =
        scores->items[(count - 1) / 2].hundredths + scores->items[count / 2].hundredths;
    markup(out, "The mean score is <b>%s</b> of %s, and the median <b>%s</b>.",
           score_text((total + count / 2) / MAX(count, 1)).text, score_text(scores->points).text,
           score_text((middle + 1) / 2).text);
}

void scores_add_lowest(struct buf *out, const struct scores *scores)
{
    enum { MOST_NAMED = 5 };
    const size_t short_of_full = scores->count - scores->full_marks;
    size_t below_half = 0;
    while (below_half < scores->count && 2 * scores->items[below_half].hundredths < scores->points)
        below_half++;
    if (short_of_full == 0) {
        markup(out, "<p>Nobody.</p>");
        return;
    }
    markup(out, "<ol>");
    for (size_t i = 0; i < MIN(short_of_full, MOST_NAMED); i++) {
        markup(out, "<li>");
        buf_add(out, buf_span(&scores->items[i].author));
        markup(out, " <b>");
        style_add_decimal(out, scores->items[i].hundredths, 100, 2);
        markup(out, "</b></li>");
    }
    markup(out, "</ol><p class=\"aside\"><a href=\"#authors\">%s</a> scored under half.</p>",
           counted(below_half, "author").text);
}

void scores_add_spread(struct buf *out, const struct scores *scores)
{
    /* Tenths of the points, and one more for full marks. */
    enum { TENTHS = 10 };
    size_t counts[TENTHS + 1] = {0};
    size_t most = 1;
    for (size_t i = 0; i < scores->count; i++) {
        const size_t count = ++counts[TENTHS * scores->items[i].hundredths / scores->points];
        most = MAX(most, count);
    }
    markup(out, "<section id=\"spread\"><h2>The spread of scores</h2><div class=\"box\"><dl>");
    for (size_t i = 0; i <= TENTHS; i++)
        markup(
            out,
            "<div><dt>%s%s</dt><dd class=\"%s\" style=\"--part:%zu%%\"><span>%zu</span></dd></div>",
            score_text(scores->points * i / TENTHS).text, i < TENTHS ? "+" : "",
            counts[i] == 0 ? "none"
            : i == TENTHS  ? "good"
                           : "",
            100 * counts[i] / most, counts[i]);
    markup(out, "</dl></div></section>\n");
}

void scores_free(struct scores *scores)
{
    for (size_t i = 0; i < scores->count; i++)
        buf_free(&scores->items[i].author);
    free(scores->items);
}
