/*
 * The page of `judge`. It opens with what a teacher asks first: who needs help, which mistake was
 * commonest and which case was hardest. Programs are numbered from 1 as they come, and every name
 * on the page links to the card, #pN, that shows that program's first failure.
 */
#include "files/path.h"
#include "report/html/causes.h"
#include "report/html/exhibit.h"
#include "report/html/matrix.h"
#include "report/html/people.h"
#include "report/html/scores.h"

enum { OPEN_AT_FIRST = 3 };

struct class_page {
    struct scores scores;
    struct causes causes;
    struct matrices matrices;
    struct buf authors; /* the rows of their table */
    struct buf cards;
    size_t programs;
    size_t verdicts[VERDICTS]; /* of programs */
    size_t undrawn;
};

static void add_failure(struct class_page *page, const struct program_record *program)
{
    struct buf *out = &page->cards;
    const struct run_record *run = program->first.run;
    markup(out, "<div class=\"about\"><p>");
    page_add_path(out, program->path);
    if (program_ran(program)) {
        markup(out, " passed %s of %s, and first failed on ", grouped(program->passed).text,
               counted(program->cases, "case").text);
        page_add_path(out, run->path);
    }
    markup(out, "</p>");
    add_hint(out, run);
    markup(out, "</div>");
    const struct exhibit exhibit = exhibit_of_failure(&program->first, "Printed");
    if (out->len < DRAWING_BUDGET)
        exhibit_add(out, &exhibit);
    else
        page->undrawn++;
}

static void add_card(struct class_page *page, const struct author_record *author,
                     const struct program_record *program)
{
    struct buf *out = &page->cards;
    const struct run_record *run = program->first.run;
    markup(out, "<details class=\"card\" id=\"p%zu\" data-kind=\"%s\"%s><summary>", page->programs,
           verdict_name(run->verdict),
           page->programs - page->verdicts[VERDICT_AC] <= OPEN_AT_FIRST ? " open" : "");
    add_verdict(out, run->verdict, false);
    markup(out, " <span class=\"who\">");
    add_author(out, author);
    markup(out, " <small>%s</small></span> <span class=\"why\">%.*s</span></summary>",
           program->solver, SPAN_ARGUMENTS(run->detail));
    add_failure(page, program);
    markup(out, "</details>\n");
}

/* Returns the number of the author's first program that failed, or 0. */
static size_t add_programs(struct class_page *page, const struct author_record *author)
{
    size_t failure = 0;
    for (size_t i = 0; i < author->program_count; i++) {
        const struct program_record *program = &author->programs[i];
        const size_t number = ++page->programs;
        page->verdicts[program_verdict(program)]++;
        causes_count(&page->causes, author, program, number);
        matrices_count(&page->matrices, author, program, program->first.run ? number : 0);
        if (program->first.run)
            add_card(page, author, program);
        if (program->first.run && failure == 0)
            failure = number;
    }
    return failure;
}

static void add_program_line(struct buf *out, const struct program_record *program)
{
    const struct run_record *run = program->first.run;
    markup(out, "<p>");
    add_verdict(out, program_verdict(program), !run);
    if (!program->missing)
        markup(out, " <span class=\"path\"><b>%s</b></span>", path_name(program->path));
    if (run)
        markup(out, " <span class=\"aside\">%.*s</span>",
               SPAN_ARGUMENTS(run->hint.len > 0 ? run->hint : span_of(run_meaning(program, run))));
    markup(out, "</p>");
}

static void add_author_row(struct buf *out, const struct author_record *author, size_t failure)
{
    markup(out, "<tr data-kind=\"");
    for (size_t i = 0; i < author->program_count; i++)
        markup(out, "%s ", verdict_name(program_verdict(&author->programs[i])));
    markup(out, "\"><th>");
    add_linked_author(out, author, failure);
    markup(out, "</th><td class=\"n\">");
    style_add_decimal(out, author->score, 100, 2);
    page_add_meter(out, author->score, author->points);
    markup(out, "</td><td>");
    for (size_t i = 0; i < author->program_count; i++)
        add_program_line(out, &author->programs[i]);
    markup(out, "</td><td class=\"extra\">%s%s%.*s</td></tr>\n", author->late ? "late" : "",
           author->late && author->note.len > 0 ? "; " : "", SPAN_ARGUMENTS(author->note));
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct class_page *page = report->state;
    if (record->author) {
        const size_t failure = add_programs(page, record->author);
        scores_count(&page->scores, record->author, failure);
        add_author_row(&page->authors, record->author, failure);
    }
    return true;
}

static void add_conclusion(struct buf *out, const struct class_page *page,
                           const struct reports *run)
{
    const struct scores *scores = &page->scores;
    struct buf headline = {0};
    buf_printf(&headline, "%s of %s got full marks", grouped(scores->full_marks).text,
               counted(scores->count, "author").text);
    page_start(out, "ninegrid judge", run,
               scores->count > 0 && scores->full_marks == scores->count ? TONE_GOOD : TONE_NEUTRAL,
               buf_string(&headline));
    buf_free(&headline);
}

static void add_contents(struct buf *out, const struct class_page *page)
{
    markup(out, "<nav>");
    if (page->causes.count > 0)
        markup(out, "<a href=\"#causes\">Causes</a> ");
    markup(out, "<a href=\"#authors\">Authors</a> ");
    if (page->cards.len > 0)
        markup(out, "<a href=\"#failures\">First failures</a> ");
    if (page->matrices.rates.count > 0)
        markup(out, "<a href=\"#verdicts\">Authors by cases</a> ");
    markup(out, "</nav>\n");
}

static void add_overview(struct buf *out, struct class_page *page)
{
    scores_rank(&page->scores);
    causes_rank(&page->causes);
    rates_rank(&page->matrices.rates);
    markup(out, "<p class=\"lead\">");
    scores_add_averages(out, &page->scores);
    markup(out, " Accepted: <b>%s</b> of %s.</p>\n", grouped(page->verdicts[VERDICT_AC]).text,
           counted(page->programs, "program").text);
    add_contents(out, page);
    markup(out, "<div id=\"glance\"><section><h2>Who needs help</h2>");
    scores_add_lowest(out, &page->scores);
    markup(out, "</section>\n<section><h2>The commonest mistake</h2>");
    causes_add_commonest(out, &page->causes);
    markup(out, "</section>\n<section><h2>The hardest case</h2>");
    rates_add_hardest(out, &page->matrices.rates);
    markup(out, "</section></div>\n<div class=\"pair\">");
    scores_add_spread(out, &page->scores);
    rates_add_section(out, &page->matrices.rates);
    markup(out, "</div>\n");
    causes_add_section(out, &page->causes);
}

static void add_authors(struct buf *out, const struct class_page *page)
{
    struct filter filters[VERDICTS];
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
        filters[VERDICT_AC - verdict] =
            (struct filter){verdict_name(verdict), page->verdicts[verdict]};
    page_add_filters(out, "Find an author or a mistake", filters, VERDICTS);
    markup(out, "<section id=\"authors\"><h2>Authors</h2>");
    page_start_table(out, "Authors", "Author|#Score|Programs|?Note");
    buf_add(out, buf_span(&page->authors));
    page_end_table(out);
    markup(out, "</section>\n");
}

static void add_cards(struct buf *out, const struct class_page *page)
{
    markup(out, "<section id=\"failures\"><h2>The first failure of each program</h2>\n");
    if (page->undrawn > 0)
        markup(out,
               "<p class=\"notice\">To keep this page small, the last %s are not drawn. "
               "<code>--feedback</code> draws a case for everyone.</p>\n",
               grouped(page->undrawn).text);
    markup(out, "<div class=\"cards\" data-order=\"author=.who,verdict=.badge,cause=.why\">\n");
    buf_add(out, buf_span(&page->cards));
    markup(out, "</div></section>\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct class_page *page = report->state;
    struct buf out = {0};
    add_conclusion(&out, page, report->run);
    /* A shard may have nobody. */
    if (page->scores.count > 0) {
        add_overview(&out, page);
        add_authors(&out, page);
    }
    if (page->cards.len > 0)
        add_cards(&out, page);
    /* It is slow to lay out. Last, it is far enough down for a browser to put that off. */
    matrices_add_section(&out, &page->matrices);
    page_end(&out, page->scores.count > 0);
    const bool ok = report_write(report, &out, diag);
    buf_free(&out);
    return ok;
}

static void release(void *state)
{
    struct class_page *page = state;
    scores_free(&page->scores);
    causes_free(&page->causes);
    matrices_free(&page->matrices);
    buf_free(&page->authors);
    buf_free(&page->cards);
}

const struct report_format class_page_format = {
    .state_size = sizeof(struct class_page),
    .row = add_row,
    .end = end,
    .release = release,
    .signature = PAGE_SIGNATURE,
};
