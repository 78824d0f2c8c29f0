/*
 * The class page of `judge`. It opens with what a teacher asks first: who needs help, which mistake
 * was commonest and which case was hardest. Programs are numbered from 1, and every name on the
 * page links to the card, #pN, that shows that program's failures.
 */
#include "base/set.h"
#include "files/path.h"
#include "judge/marks/rows.h"
#include "judge/pages/parts.h"
#include "report/markup.h"
#include "report/reports.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The verdicts whose filter buttons show an item. */
struct verdict_set {
    bool has[VERDICTS];
};

/* A mark, with its place on the page. */
struct listed_mark {
    const struct author_total *total;
    const struct mark *mark;
    size_t number;
};

/* The failures that share a hint, or else a wrong output, or else a verdict. */
struct cause {
    struct verdict_set verdicts;
    const char *text;
    bool is_one_mistake; /* false if the failures share only a verdict */
    size_t programs;
    size_t runs;
    const struct listed_mark *last; /* that was counted */
    struct buf authors;             /* links to the first few */
};

/* How many programs passed one case. */
struct rate {
    const struct test_set *set;
    const struct test_case *test;
    size_t passed;
    size_t runs;
};

struct class_page {
    const struct gradebook *book;
    struct listed_mark *entries;
    size_t entry_count;
    size_t program_count; /* the entries that do not stand for a missing program */
    size_t accepted_count;
    const struct author_total **ranked; /* the lowest score first */
    struct set cause_by_key;            /* holds the causes */
    struct cause **causes;              /* the commonest first */
    size_t cause_count;
    struct rate *rates; /* the hardest first */
    size_t rate_count;
};

enum { MAX_LINKED = 20, MAX_CAUSES = 50 };

/* Counting. */

static void list_entries(struct class_page *page)
{
    for (size_t i = 0; i < page->book->count; i++) {
        const struct author_total *total = &page->book->totals[i];
        for (const struct mark *mark = total->marks; mark < total->marks + total->count; mark++) {
            page->entries = array_grow(page->entries, page->entry_count, sizeof *page->entries);
            page->entries[page->entry_count] =
                (struct listed_mark){total, mark, page->entry_count + 1};
            page->entry_count++;
            page->program_count += mark->program != NULL;
            page->accepted_count += mark->verdict == VERDICT_AC;
        }
    }
}

/* Every way in which one of the COUNT MARKS failed, and AC if one of them failed nothing. */
static struct verdict_set verdicts_of(const struct mark marks[], size_t count)
{
    struct verdict_set verdicts = {0};
    for (const struct mark *mark = marks; mark < marks + count; mark++) {
        verdicts.has[mark->verdict] = true;
        for (size_t i = 0; i < mark->count; i++)
            verdicts.has[mark->results[i].verdict] |= !mark->results[i].accepted;
    }
    return verdicts;
}

static int lowest_first(const void *first, const void *second)
{
    const struct author_total *a = *(const struct author_total *const *)first;
    const struct author_total *b = *(const struct author_total *const *)second;
    if (a->score != b->score)
        return a->score < b->score ? -1 : 1;
    return (a > b) - (a < b);
}

static void rank_authors(struct class_page *page)
{
    page->ranked = xcalloc(page->book->count, sizeof *page->ranked);
    for (size_t i = 0; i < page->book->count; i++)
        page->ranked[i] = &page->book->totals[i];
    qsort(page->ranked, page->book->count, sizeof *page->ranked, lowest_first);
}

static void count_failure(struct class_page *page, const struct listed_mark *entry,
                          const struct result *result, bool output_is_shared)
{
    const char *text = mark_cause(entry->mark, result);
    struct span key = span_of(text);
    bool is_one_mistake = result_has_known_cause(result);
    if (result->verdict == VERDICT_WA && result->hint.len == 0) {
        text = output_is_shared ? "the same wrong output, which fits no known mistake"
                                : "a wrong answer that fits no known mistake";
        key = output_is_shared ? digest_span(&entry->mark->wrong_output) : key;
        is_one_mistake = output_is_shared;
    }
    bool added;
    struct cause *cause = set_add(&page->cause_by_key, key, sizeof *cause, &added);
    if (added) {
        *cause = (struct cause){.text = text, .is_one_mistake = is_one_mistake};
        page->causes = array_grow(page->causes, page->cause_count, sizeof *page->causes);
        page->causes[page->cause_count++] = cause;
    }
    cause->verdicts.has[result->verdict] = true;
    cause->runs += result->test != NULL;
    if (cause->last != entry && ++cause->programs <= MAX_LINKED)
        markup(&cause->authors, "%s<a href=\"#p%zu\">%s</a>", cause->programs > 1 ? ", " : "",
               entry->number, entry->total->submission->author);
    cause->last = entry;
}

static int commonest_first(const void *first, const void *second)
{
    const struct cause *a = *(const struct cause *const *)first;
    const struct cause *b = *(const struct cause *const *)second;
    if (a->programs != b->programs)
        return a->programs > b->programs ? -1 : 1;
    if (a->runs != b->runs)
        return a->runs > b->runs ? -1 : 1;
    const int order = strcmp(a->text, b->text);
    return order != 0 ? order : (a->last > b->last) - (a->last < b->last);
}

static size_t *programs_with_output(struct set *outputs, const struct mark *mark)
{
    return set_add(outputs, digest_span(&mark->wrong_output), sizeof(size_t), NULL);
}

/* A missing program is not a mistake. Those who handed in nothing have a list of their own. */
static void rank_causes(struct class_page *page)
{
    const struct listed_mark *const end = page->entries + page->entry_count;
    struct set outputs = {0};
    for (const struct listed_mark *entry = page->entries; entry < end; entry++)
        ++*programs_with_output(&outputs, entry->mark);
    for (const struct listed_mark *entry = page->entries; entry < end; entry++) {
        const struct mark *mark = entry->mark;
        const bool output_is_shared = *programs_with_output(&outputs, mark) > 1;
        for (size_t i = 0; mark->program && i < mark->count; i++)
            if (!mark->results[i].accepted)
                count_failure(page, entry, &mark->results[i], output_is_shared);
    }
    set_free(&outputs);
    if (page->cause_count > 0)
        qsort(page->causes, page->cause_count, sizeof *page->causes, commonest_first);
}

static int compare_rates(const struct rate *a, const struct rate *b)
{
    return (a->passed * b->runs > b->passed * a->runs) -
           (a->passed * b->runs < b->passed * a->runs);
}

static int hardest_first(const void *first, const void *second)
{
    const struct rate *a = first;
    const struct rate *b = second;
    const int order = compare_rates(a, b);
    if (order != 0)
        return order;
    if (a->set != b->set)
        return a->set > b->set ? 1 : -1;
    return (a->test > b->test) - (a->test < b->test);
}

static bool ran_on(const struct mark *mark, const struct test_set *set)
{
    return mark->set == set && mark->verdict != VERDICT_CE;
}

static void rank_cases(struct class_page *page)
{
    const struct test_sets *sets = page->book->sets;
    for (const struct test_set *set = sets->items; set < sets->items + sets->count; set++) {
        for (size_t i = 0; i < set->count; i++) {
            struct rate rate = {set, .test = &set->cases[i]};
            for (size_t j = 0; j < page->entry_count; j++) {
                const struct mark *mark = page->entries[j].mark;
                rate.runs += ran_on(mark, set);
                rate.passed += ran_on(mark, set) && mark->results[i].accepted;
            }
            if (rate.runs == 0)
                break;
            page->rates = array_grow(page->rates, page->rate_count, sizeof *page->rates);
            page->rates[page->rate_count++] = rate;
        }
    }
    if (page->rate_count > 0)
        qsort(page->rates, page->rate_count, sizeof *page->rates, hardest_first);
}

/* Filtering. */

/* Adds the attribute by which the script filters an item. */
static void add_kinds(struct buf *out, struct verdict_set verdicts)
{
    markup(out, " data-kind=\"");
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
        if (verdicts.has[verdict])
            markup(out, "%s ", verdict_name(verdict));
    markup(out, "\"");
}

/* A button counts authors, as the script does when it says how many are showing. */
static void add_filters(struct buf *out, const struct gradebook *book)
{
    struct filter filters[VERDICTS];
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
        filters[VERDICT_AC - verdict] = (struct filter){verdict_name(verdict), 0};
    for (size_t i = 0; i < book->count; i++) {
        const struct verdict_set verdicts =
            verdicts_of(book->totals[i].marks, book->totals[i].count);
        for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
            filters[VERDICT_AC - verdict].count += verdicts.has[verdict];
    }
    page_add_filters(out, "Find an author or a mistake", filters, VERDICTS);
}

/* The overview. */

/* Adds the name of TOTAL's author, as a link to card NUMBER unless that is 0. */
static void add_linked_author(struct buf *out, const struct author_total *total, size_t number)
{
    if (number > 0)
        markup(out, "<a href=\"#p%zu\">", number);
    parts_add_author(out, total->submission);
    markup(out, number > 0 ? "</a>" : "");
}

/* Returns the number of the first card of TOTAL, or 0. */
static size_t first_card(const struct class_page *page, const struct author_total *total)
{
    /* Every total has a mark, so its entries cannot start any earlier. */
    for (size_t i = (size_t)(total - page->book->totals);
         i < page->entry_count && page->entries[i].total <= total; i++)
        if (page->entries[i].total == total && page->entries[i].mark->first_failure)
            return page->entries[i].number;
    return 0;
}

static bool is_absent(const struct author_total *total)
{
    return total->submission->state == SUBMISSION_EMPTY;
}

static void add_averages(struct buf *out, const struct class_page *page)
{
    const size_t count = page->book->count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += page->ranked[i]->score;
    const uint64_t middle = page->ranked[(count - 1) / 2]->score + page->ranked[count / 2]->score;
    markup(out,
           "<p class=\"lead\">The mean score is <b>%s</b> of %s, and the median <b>%s</b>. "
           "Accepted: <b>%s</b> of %s.</p>\n",
           score_text((sum + count / 2) / MAX(count, 1)).text, score_text(page->book->points).text,
           score_text((middle + 1) / 2).text, grouped(page->accepted_count).text,
           counted(page->program_count, "program").text);
}

/* Those who handed in nothing have a list of their own. */
static bool needs_help(const struct author_total *total, const struct gradebook *book)
{
    return !is_absent(total) && total->score < book->points;
}

static void add_lowest(struct buf *out, const struct class_page *page)
{
    enum { MAX_NAMED = 5 };
    size_t named = 0;
    size_t tied = 0;
    uint64_t last_score = 0;
    for (size_t i = 0; i < page->book->count; i++) {
        const struct author_total *total = page->ranked[i];
        if (!needs_help(total, page->book))
            continue;
        if (named == MAX_NAMED) {
            tied += total->score == last_score;
            continue;
        }
        markup(out, named++ == 0 ? "<ol><li>" : "<li>");
        add_linked_author(out, total, first_card(page, total));
        markup(out, " <b>");
        style_add_decimal(out, total->score, 100, 2);
        markup(out, "</b></li>");
        last_score = total->score;
    }
    markup(out, named > 0 ? "</ol>" : "<p>Nobody.</p>");
    if (tied > 0)
        markup(out, "<p class=\"aside\"><a href=\"#authors\">%s</a> also scored %s.</p>",
               counted(tied, "other author").text, score_text(last_score).text);
}

/* It counts the same authors as the spread of scores does. */
static void add_below_half(struct buf *out, const struct gradebook *book)
{
    size_t count = 0;
    size_t absent = 0;
    for (size_t i = 0; i < book->count; i++) {
        count += 2 * book->totals[i].score < book->points;
        absent += is_absent(&book->totals[i]);
    }
    if (count == 0)
        return;
    markup(out, "<p class=\"aside\"><a href=\"#authors\">%s</a> scored under half",
           counted(count, "author").text);
    if (absent > 0)
        markup(out, ", including %s who handed in nothing", grouped(absent).text);
    markup(out, ".</p>");
}

static void add_absentees(struct buf *out, const struct gradebook *book)
{
    struct buf names = {0};
    size_t count = 0;
    for (size_t i = 0; i < book->count; i++)
        if (is_absent(&book->totals[i]))
            markup(&names, "%s<bdi>%s</bdi>", count++ > 0 ? ", " : "",
                   book->totals[i].submission->author);
    for (size_t i = 0; i < book->absentees.count; i++)
        markup(&names, "%s<bdi>%s</bdi>", count++ > 0 ? ", " : "", book->absentees.items[i]);
    if (count > 0) {
        markup(out, "<p class=\"notice\" id=\"absent\"><b>%s handed in nothing:</b> ",
               counted(count, "student").text);
        buf_add(out, buf_span(&names));
        if (book->absentees.count > 0)
            markup(out, ". The other figures on this page leave out %s found only on the roster.",
                   counted(book->absentees.count, "student").text);
        markup(out, "</p>\n");
    }
    buf_free(&names);
}

/* Failures that share only a verdict may be unrelated bugs, however many there are. */
static const struct cause *commonest_mistake(const struct class_page *page)
{
    for (size_t i = 0; i < page->cause_count; i++)
        if (page->causes[i]->is_one_mistake)
            return page->causes[i];
    return NULL;
}

static void add_commonest(struct buf *out, const struct class_page *page)
{
    if (page->cause_count == 0) {
        markup(out, "<p>None.</p>");
        return;
    }
    const struct cause *cause = commonest_mistake(page);
    if (!cause) {
        markup(out, "<p>None was recognised.</p><p class=\"aside\">The "
                    "<a href=\"#causes\">failures</a> fit no known mistake.</p>");
        return;
    }
    markup(out, "<p class=\"cause\">%s</p><p class=\"aside\">In <a href=\"#causes\">%s</a>",
           cause->text, counted(cause->programs, "program").text);
    if (cause->runs > 0)
        markup(out, ", where it failed %s", counted(cause->runs, "run").text);
    markup(out, ".</p>");
}

static void add_hardest(struct buf *out, const struct class_page *page)
{
    const struct rate *rate = page->rates;
    if (!rate || rate->passed == rate->runs) {
        markup(out, "<p>%s</p>",
               rate ? "None: no program that ran failed any." : "No program ran.");
        return;
    }
    size_t ties = 0;
    while (ties + 1 < page->rate_count && compare_rates(rate, &rate[ties + 1]) == 0)
        ties++;
    markup(out, "<p>");
    page_add_path(out, rate->test->path);
    markup(out, "</p><p class=\"aside\">Passed by %s of the %s that ran on it.",
           grouped(rate->passed).text, counted(rate->runs, "program").text);
    if (ties > 0)
        markup(out, " <a href=\"#cases\">%s</a> %s as hard.", counted(ties, "other case").text,
               ties == 1 ? "was" : "were");
    markup(out, "</p>");
}

static void add_spread(struct buf *out, const struct gradebook *book)
{
    /* Tenths of the points, and one more for full marks. */
    enum { TENTHS = 10 };
    size_t counts[TENTHS + 1] = {0};
    size_t most = 1;
    for (size_t i = 0; i < book->count; i++) {
        const size_t count = ++counts[TENTHS * book->totals[i].score / book->points];
        most = MAX(most, count);
    }
    markup(out, "<section id=\"spread\"><h2>The spread of scores</h2><div class=\"box\"><dl>");
    for (size_t i = 0; i <= TENTHS; i++) {
        const char *style = "";
        if (counts[i] == 0)
            style = "none";
        else if (i == TENTHS)
            style = "good";
        markup(
            out,
            "<div><dt>%s%s</dt><dd class=\"%s\" style=\"--part:%zu%%\"><span>%zu</span></dd></div>",
            score_text(book->points * i / TENTHS).text, i < TENTHS ? "+" : "", style,
            100 * counts[i] / most, counts[i]);
    }
    markup(out, "</dl></div></section>\n");
}

static void add_rates(struct buf *out, const struct class_page *page)
{
    if (page->rate_count == 0)
        return;
    markup(out, "<section id=\"cases\"><h2>Cases, the hardest first</h2>");
    page_start_table(out, "Pass rates", "Case|?#Programs|#Passed");
    for (const struct rate *rate = page->rates;
         rate < page->rates + MIN(page->rate_count, MAX_LISTED); rate++) {
        markup(out, "<tr><td>");
        page_add_path(out, rate->test->path);
        markup(out, "</td><td class=\"n extra\">%zu of %zu</td><td class=\"n\">%zu%%", rate->passed,
               rate->runs, 100 * rate->passed / rate->runs);
        page_add_meter(out, rate->passed, rate->runs);
        markup(out, "</td></tr>\n");
    }
    page_end_table(out);
    if (page->rate_count > MAX_LISTED)
        markup(out, "<p class=\"notice\">This page leaves out the easiest %s.</p>",
               counted(page->rate_count - MAX_LISTED, "case").text);
    markup(out, "</section>\n");
}

static void add_causes(struct buf *out, const struct class_page *page)
{
    if (page->cause_count == 0)
        return;
    markup(out, "<section id=\"causes\"><h2>Failures by cause</h2>");
    page_start_table(out, "Failures by cause", "Cause|Verdict|#Programs|?#Runs");
    for (size_t i = 0; i < MIN(page->cause_count, MAX_CAUSES); i++) {
        const struct cause *cause = page->causes[i];
        markup(out, "<tr");
        add_kinds(out, cause->verdicts);
        markup(out, "><td><p class=\"cause\">%s</p><p class=\"aside\">", cause->text);
        buf_add(out, buf_span(&cause->authors));
        if (cause->programs > MAX_LINKED)
            markup(out, " and %s more", grouped(cause->programs - MAX_LINKED).text);
        markup(out, "</p></td><td>");
        for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
            if (cause->verdicts.has[verdict])
                parts_add_badge(out, verdict, false);
        markup(out, "</td><td class=\"n\">%s", grouped(cause->programs).text);
        page_add_meter(out, cause->programs, page->causes[0]->programs);
        markup(out, "</td><td class=\"n extra\">%s</td></tr>\n", grouped(cause->runs).text);
    }
    page_end_table(out);
    if (page->cause_count > MAX_CAUSES)
        markup(out, "<p class=\"aside\">And %s.</p>",
               counted(page->cause_count - MAX_CAUSES, "rarer cause").text);
    markup(out, "</section>\n");
}

static void add_overview(struct buf *out, const struct class_page *page)
{
    add_averages(out, page);
    markup(out, "<nav>");
    if (page->cause_count > 0)
        markup(out, "<a href=\"#causes\">Causes</a> ");
    markup(out, "<a href=\"#authors\">Authors</a> ");
    if (page->accepted_count < page->entry_count)
        markup(out, "<a href=\"#failures\">Failures</a> ");
    if (page->rate_count > 0)
        markup(out, "<a href=\"#verdicts\">Authors by cases</a> ");
    markup(out, "</nav>\n<div id=\"glance\"><section><h2>Who needs help</h2>");
    add_lowest(out, page);
    add_below_half(out, page->book);
    markup(out, "</section>\n<section><h2>The commonest mistake</h2>");
    add_commonest(out, page);
    markup(out, "</section>\n<section><h2>The hardest case</h2>");
    add_hardest(out, page);
    markup(out, "</section></div>\n");
    add_absentees(out, page->book);
    markup(out, "<div class=\"pair\">");
    add_spread(out, page->book);
    add_rates(out, page);
    markup(out, "</div>\n");
}

/* The authors, and a card for each program that failed. */

static void add_program_line(struct buf *out, const struct mark *mark, bool with_score)
{
    markup(out, "<p>");
    if (mark->first_failure)
        parts_add_verdict(out, mark->first_failure);
    else
        page_add_badge(out, TONE_GOOD, verdict_name(VERDICT_AC));
    if (mark->program)
        markup(out, " <span class=\"path\"><b>%s</b></span>", path_name(mark->path));
    if (with_score && mark->set)
        markup(out, " <small class=\"word\">(%s: %s)</small>", mark->set->name,
               score_text(mark->score).text);
    for (size_t i = 0; i < mark->example_count; i++)
        markup(out, i > 0 ? "; %s" : " <span class=\"aside\">%s",
               mark_cause(mark, mark->examples[i]));
    markup(out, mark->example_count > 0 ? "</span></p>" : "</p>");
}

static void add_author_row(struct buf *out, const struct class_page *page,
                           const struct author_total *total)
{
    markup(out, "<tr");
    add_kinds(out, verdicts_of(total->marks, total->count));
    markup(out, "><th>");
    add_linked_author(out, total, first_card(page, total));
    markup(out, "</th><td class=\"n\">");
    style_add_decimal(out, total->score, 100, 2);
    page_add_meter(out, total->score, page->book->points);
    markup(out, "</td><td>");
    for (size_t i = 0; i < total->count; i++)
        add_program_line(out, &total->marks[i], page->book->sets->count > 1);
    markup(out, "</td><td class=\"extra\">%s%s</td></tr>\n", author_total_lateness(total),
           buf_string(&total->note));
}

static void add_authors(struct buf *out, const struct class_page *page)
{
    markup(out, "<section id=\"authors\"><h2>Authors</h2>");
    parts_add_verdict_key(out, false);
    page_start_table(out, "Authors", "Author|#Score|Programs|?Note");
    for (size_t i = 0; i < page->book->count; i++)
        add_author_row(out, page, &page->book->totals[i]);
    page_end_table(out);
    markup(out, "</section>\n");
}

static void add_card(struct buf *out, const struct listed_mark *entry, bool open, bool drawn)
{
    const struct mark *mark = entry->mark;
    markup(out, "<details class=\"card\" id=\"p%zu\"", entry->number);
    add_kinds(out, verdicts_of(mark, 1));
    markup(out, "%s><summary>", open ? " open" : "");
    parts_add_verdict(out, mark->first_failure);
    markup(out, " <span class=\"who\">");
    parts_add_author(out, mark->submission);
    markup(out, " <small>%s</small></span> <span class=\"why\">%s</span></summary>",
           mark->set ? mark->set->name : "", buf_string(&mark->examples[0]->detail));
    for (size_t i = 0; i < mark->example_count; i++) {
        const struct result *result = mark->examples[i];
        markup(out, "<div class=\"about\"><p>");
        if (i == 0)
            page_add_path(out, mark->path);
        if (i == 0 && result->test)
            markup(out, " passed %s of %s. ", grouped(mark->passed).text,
                   counted(mark->count, "case").text);
        if (result->test) {
            markup(out, "It %s %s on ", i > 0 ? "also got" : "got", verdict_name(result->verdict));
            page_add_path(out, result->test->path);
        }
        if (i > 0)
            markup(out, ": %s", buf_string(&result->detail));
        markup(out, "</p>");
        parts_add_hint(out, buf_string(&result->hint));
        markup(out, "</div>");
        if (drawn)
            parts_add_example(out, result, "Printed");
    }
    markup(out, "</details>\n");
}

static void add_cards(struct buf *out, const struct class_page *page)
{
    enum { OPEN_AT_FIRST = 3 };
    struct buf cards = {0};
    size_t count = 0;
    size_t undrawn = 0;
    for (size_t i = 0; i < page->entry_count; i++) {
        if (!page->entries[i].mark->first_failure)
            continue;
        undrawn += cards.len >= DRAWING_BUDGET;
        add_card(&cards, &page->entries[i], count++ < OPEN_AT_FIRST, undrawn == 0);
    }
    if (count == 0)
        return;
    markup(out, "<section id=\"failures\" class=\"brief-in-print\"><h2>The smallest failing case "
                "for each cause</h2>\n");
    if (undrawn > 0)
        markup(out,
               "<p class=\"notice\">To keep this page small, the last %s are not drawn. "
               "<code>--feedback</code> draws a case for everyone.</p>\n",
               grouped(undrawn).text);
    markup(out, "<div class=\"cards\" data-order=\"author=.who,verdict=.badge,cause=.why\">\n");
    buf_add(out, buf_span(&cards));
    markup(out, "</div></section>\n");
    buf_free(&cards);
}

/* Every verdict, as a table of authors by cases for each puzzle. */

/* A browser takes too long over more cells than this, so only the hardest cases get a column. */
enum { MAX_CELLS = 25000, MAX_COLUMNS = 100 };

/* No more than this fit across a sheet of paper, so the rest go into further tables. */
enum { COLUMNS_PER_TABLE = 40 };

/* Each failure has a cell with its letter. Neighbouring passes share one, which saves time. */
static void add_cells(struct buf *out, const struct mark *mark, const size_t columns[],
                      size_t count)
{
    for (size_t i = 0, span; i < count; i += span) {
        const struct result *result = &mark->results[columns[i]];
        span = 1;
        while (result->verdict == VERDICT_AC && i + span < count &&
               mark->results[columns[i + span]].verdict == VERDICT_AC)
            span++;
        if (result->verdict != VERDICT_AC)
            markup(out, "<td class=\"%s\">%.*s</td>",
                   tone_class(parts_verdict_tone(result->verdict, result->accepted)), 1,
                   verdict_name(result->verdict));
        else if (span > 1)
            markup(out, "<td colspan=\"%zu\">✓</td>", span);
        else
            markup(out, "<td>✓</td>");
    }
}

static void add_matrix_row(struct buf *out, const struct listed_mark *entry, const size_t columns[],
                           size_t count)
{
    const struct mark *mark = entry->mark;
    size_t programs = 0;
    for (size_t i = 0; i < entry->total->count; i++)
        programs += entry->total->marks[i].set == mark->set;
    markup(out, "<tr");
    add_kinds(out, verdicts_of(mark, 1));
    markup(out, "><th>");
    add_linked_author(out, entry->total, mark->first_failure ? entry->number : 0);
    if (programs > 1)
        markup(out, " <small>%s</small>", path_name(mark->path));
    markup(out, "</th><td class=\"n\">%zu</td>", mark->passed);
    if (mark->verdict == VERDICT_CE)
        markup(out, "<td class=\"broken\" colspan=\"%zu\">%s</td>", count,
               mark->program ? verdict_meaning(VERDICT_CE) : mark_cause(mark, mark->results));
    else
        add_cells(out, mark, columns, count);
    markup(out, "</tr>\n");
}

static void add_matrix_table(struct buf *out, const struct class_page *page,
                             const struct test_set *set, const size_t columns[], size_t count)
{
    markup(out,
           "<div class=\"box\" role=\"region\" tabindex=\"0\" aria-label=\"Verdicts for %s\">"
           "<table class=\"matrix\"><thead><tr><th>Author</th><th class=\"n\">Passed</th>",
           set->name);
    for (size_t i = 0; i < count; i++)
        markup(out, "<th title=\"%s\"><span>%s</span></th>", set->cases[columns[i]].path,
               set->cases[columns[i]].name);
    markup(out, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < page->entry_count; i++)
        if (page->entries[i].mark->set == set)
            add_matrix_row(out, &page->entries[i], columns, count);
    page_end_table(out);
}

static int by_number(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

static void add_matrix(struct buf *out, const struct class_page *page, const struct test_set *set)
{
    const size_t room = MIN(MAX(1, MAX_CELLS / MAX(page->entry_count, 1)), MAX_COLUMNS);
    size_t columns[MAX_COLUMNS];
    size_t count = 0;
    for (size_t i = 0; i < page->rate_count && count < room; i++)
        if (page->rates[i].set == set)
            columns[count++] = (size_t)(page->rates[i].test - set->cases);
    if (count == 0)
        return;
    qsort(columns, count, sizeof *columns, by_number);
    if (page->book->sets->count > 1)
        markup(out, "<h3>%s</h3>", set->name);
    if (count < set->count)
        markup(out, "<p class=\"notice\">These are the %zu hardest of %s.</p>", count,
               counted(set->count, "case").text);
    const size_t tables = howmany(count, COLUMNS_PER_TABLE);
    for (size_t i = 0; i < tables; i++) {
        const size_t start = count * i / tables;
        const size_t end = count * (i + 1) / tables;
        if (tables > 1)
            markup(out, "<h4>Part %zu of %zu</h4>", i + 1, tables);
        add_matrix_table(out, page, set, columns + start, end - start);
    }
}

static void add_matrices(struct buf *out, const struct class_page *page)
{
    if (page->rate_count == 0)
        return;
    markup(out, "<section id=\"verdicts\"><h2>Authors by cases</h2>");
    parts_add_verdict_key(out, true);
    for (size_t i = 0; i < page->book->sets->count; i++)
        add_matrix(out, page, &page->book->sets->items[i]);
    markup(out, "</section>\n");
}

static void add_body(struct buf *out, const struct gradebook *book)
{
    struct class_page page = {.book = book};
    list_entries(&page);
    rank_authors(&page);
    rank_causes(&page);
    rank_cases(&page);

    add_overview(out, &page);
    add_filters(out, book);
    add_causes(out, &page);
    add_authors(out, &page);
    add_cards(out, &page);
    /* It is slow to lay out. Last, it is far enough down for a browser to put that off. */
    add_matrices(out, &page);

    for (size_t i = 0; i < page.cause_count; i++)
        buf_free(&page.causes[i]->authors);
    set_free(&page.cause_by_key);
    free(page.causes);
    free(page.rates);
    free(page.ranked);
    free(page.entries);
}

static bool write_page(struct report *report, struct diag *diag)
{
    const struct gradebook *book = report->run->book;
    size_t full_marks = 0;
    for (size_t i = 0; i < book->count; i++)
        full_marks += book->totals[i].score == book->points;
    char *headline = xasprintf("%s of %s got full marks", grouped(full_marks).text,
                               counted(book->count, "author").text);
    struct buf out = {0};
    page_start(&out, "ninegrid judge", report->run,
               book->count > 0 && full_marks == book->count ? TONE_GOOD : TONE_NEUTRAL, headline);
    /* A shard may have nobody. */
    if (book->count > 0)
        add_body(&out, book);
    page_end(&out, book->count > 0);
    const bool ok = report_write(report, &out, diag);
    buf_free(&out);
    free(headline);
    return ok;
}

const struct report_format class_page_format = {.end = write_page};
