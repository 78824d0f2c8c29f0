#include "report/html/rates.h"

#include "report/html/page.h"

#include <stdlib.h>
#include <sys/param.h>

size_t rates_add_cases(struct rates *rates, const struct program_record *program)
{
    const size_t first = rates->count;
    for (size_t i = 0; i < program->run_count; i++) {
        rates->items = array_grow(rates->items, rates->count, sizeof *rates->items);
        rates->items[rates->count++] =
            (struct rate){xstrdup(program->runs[i].path), .number = i + 1};
    }
    return first;
}

void rates_count(struct rates *rates, size_t first, const struct program_record *program)
{
    for (size_t i = 0; i < program->run_count; i++) {
        rates->items[first + i].passed += program->runs[i].accepted;
        rates->items[first + i].runs++;
    }
}

static int compare(const struct rate *a, const struct rate *b)
{
    return (a->passed * b->runs > b->passed * a->runs) -
           (a->passed * b->runs < b->passed * a->runs);
}

static int hardest_first(const void *first, const void *second)
{
    const struct rate *a = *(const struct rate *const *)first;
    const struct rate *b = *(const struct rate *const *)second;
    const int order = compare(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

void rates_rank(struct rates *rates)
{
    rates->hardest_first = xcalloc(MAX(rates->count, 1), sizeof *rates->hardest_first);
    for (size_t i = 0; i < rates->count; i++)
        rates->hardest_first[i] = &rates->items[i];
    qsort(rates->hardest_first, rates->count, sizeof *rates->hardest_first, hardest_first);
}

void rates_add_hardest(struct buf *out, const struct rates *rates)
{
    const struct rate *rate = rates->count > 0 ? rates->hardest_first[0] : NULL;
    if (!rate || rate->passed == rate->runs) {
        markup(out, "<p>%s</p>",
               rate ? "None: no program that ran failed any." : "No program ran.");
        return;
    }
    size_t ties = 0;
    while (ties + 1 < rates->count && compare(rate, rates->hardest_first[ties + 1]) == 0)
        ties++;
    markup(out, "<p>");
    page_add_path(out, rate->path);
    markup(out, "</p><p class=\"aside\">Passed by %s of the %s that ran on it.",
           grouped(rate->passed).text, counted(rate->runs, "program").text);
    if (ties > 0)
        markup(out, " <a href=\"#cases\">%s</a> %s as hard.", counted(ties, "other case").text,
               ties == 1 ? "was" : "were");
    markup(out, "</p>");
}

static void add_rate(struct buf *out, const struct rate *rate)
{
    markup(out, "<tr><td class=\"n\">%zu</td><td>", rate->number);
    page_add_path(out, rate->path);
    markup(out, "</td><td class=\"n extra\">%zu of %zu</td><td class=\"n\">%zu%%", rate->passed,
           rate->runs, 100 * rate->passed / rate->runs);
    page_add_meter(out, rate->passed, rate->runs);
    markup(out, "</td></tr>\n");
}

void rates_add_section(struct buf *out, const struct rates *rates)
{
    if (rates->count == 0)
        return;
    markup(out, "<section id=\"cases\"><h2>Cases, the hardest first</h2>");
    page_start_table(out, "Pass rates", "#No.|Case|?#Programs|#Passed");
    for (size_t i = 0; i < MIN(rates->count, MOST_LISTED); i++)
        add_rate(out, rates->hardest_first[i]);
    page_end_table(out);
    if (rates->count > MOST_LISTED)
        markup(out, "<p class=\"notice\">This page leaves out %s, the easiest.</p>",
               counted(rates->count - MOST_LISTED, "case").text);
    markup(out, "</section>\n");
}

void rates_free(struct rates *rates)
{
    for (size_t i = 0; i < rates->count; i++)
        free(rates->items[i].path);
    free(rates->items);
    free(rates->hardest_first);
}
