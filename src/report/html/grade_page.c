/*
 * The page of `grade`. Its conclusion comes first but is known last, so each case is rendered as it
 * comes and put on a list: one for failures, one for warnings and one for the rest. The lists
 * are bounded, and at the end the page takes what it has room for from each in turn.
 */
#include "base/encoding.h"
#include "base/utf8.h"
#include "report/html/exhibit.h"
#include "report/html/page.h"
#include "report/html/tally.h"

#include <sys/param.h>

enum { OPEN_AT_FIRST = 10 };

/* In bytes. They only bind where paths are absurdly long, and keep the page under 8 MB even so. */
enum { FAILURES_BUDGET = DRAWING_BUDGET + 900000, OTHERS_BUDGET = 700000 };

struct case_list {
    struct buf html;
    size_t ends[MOST_LISTED + 1]; /* the length of the first N cases */
    size_t count;
};

struct grade_page {
    struct page_tally tally;
    struct case_list failures;
    struct case_list warned;
    struct case_list others;
    size_t drawn;
};

static const struct {
    enum tone tone;
    const char *meaning;
} statuses[STATUSES] = {
    [STATUS_PASS] = {TONE_GOOD, "the answer agrees"},
    [STATUS_FAIL] = {TONE_BAD, "the answer differs"},
    [STATUS_SOLVED] = {TONE_NEUTRAL, "no answer to check"},
    [STATUS_ERROR] = {TONE_BROKEN, "could not be checked"},
};

static void add_kind(struct buf *out, const struct case_record *graded)
{
    markup(out, " data-kind=\"%s%s\"", status_name(graded->status),
           graded->warned ? " warning" : "");
}

static void add_exhibit(struct buf *out, const struct case_record *graded)
{
    struct exhibit exhibit = {graded->puzzle, .input = graded->source, .fault = graded->fault};
    const struct encoding encoding = encoding_take_mark(&exhibit.input);
    struct buf decoded = {0};
    if (encoding.mark.len > 0 && encoding_convert(encoding.name, "UTF-8", exhibit.input, &decoded))
        exhibit.input = buf_span(&decoded);
    if (graded->puzzle && graded->status == STATUS_FAIL)
        exhibit.answers = (struct comparison){graded->puzzle->solver, graded->answer,
                                              graded->expected, "The case expects", false};
    exhibit_add(out, &exhibit);
    buf_free(&decoded);
}

static void add_failure(struct grade_page *page, const struct case_record *graded)
{
    struct buf *out = &page->failures.html;
    const bool room = out->len < DRAWING_BUDGET;
    const bool drawn = room && (graded->puzzle || graded->source.len > 0);
    page->drawn += room;
    markup(out, drawn ? "<details class=\"card\"" : "<div class=\"card\"");
    add_kind(out, graded);
    if (drawn)
        markup(out, "%s><summary>", page->failures.count < OPEN_AT_FIRST ? " open" : "");
    else
        markup(out, "><p>");
    page_add_badge(out, statuses[graded->status].tone, status_name(graded->status));
    markup(out, " ");
    page_add_path(out, graded->path);
    markup(out, " <span class=\"why\">%.*s</span>", SPAN_ARGUMENTS(graded->detail));
    markup(out, drawn ? "</summary>" : "</p></div>\n");
    if (drawn) {
        add_exhibit(out, graded);
        markup(out, "</details>\n");
    }
}

static void add_answer(struct buf *out, struct span lines)
{
    struct buf scratch = {0};
    const struct field field = field_lines(lines);
    const struct span answer = field_spell(&field, &scratch);
    const struct excerpt brief = excerpt(answer);
    markup(out, "<td class=\"value\">%s", brief.text);
    if (strlen(brief.text) < answer.len)
        markup(out, " <small>%s</small>", counted(answer.len, "character").text);
    markup(out, "</td>");
    buf_free(&scratch);
}

static void add_other(struct buf *out, const struct case_record *graded)
{
    markup(out, "<tr");
    add_kind(out, graded);
    markup(out, "><td>");
    page_add_path(out, graded->path);
    if (graded->detail.len > 0)
        markup(out, " <p class=\"warning\">%.*s</p>", SPAN_ARGUMENTS(graded->detail));
    markup(out, "</td><td>");
    page_add_badge(out, statuses[graded->status].tone, status_name(graded->status));
    markup(out, "</td><td class=\"extra word\">%s</td><td class=\"extra\">%s</td>", graded->solver,
           graded->table_name);
    add_answer(out, graded->answer);
    markup(out, "</tr>\n");
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct grade_page *page = report->state;
    const struct case_record *graded = record->graded;
    const bool failed = status_is_failure(graded->status);
    struct case_list *list = failed           ? &page->failures
                             : graded->warned ? &page->warned
                                              : &page->others;
    tally_count(&page->tally, graded);
    if (list->count == MOST_LISTED || list->html.len > (failed ? FAILURES_BUDGET : OTHERS_BUDGET))
        return true;
    if (failed)
        add_failure(page, graded);
    else
        add_other(&list->html, graded);
    list->ends[++list->count] = list->html.len;
    return true;
}

static void add_conclusion(struct buf *out, const struct reports *run)
{
    const struct summary *summary = run->summary;
    const size_t cases = summary_cases(summary);
    const size_t failures = summary_failures(summary);
    const size_t passes = summary->counts[STATUS_PASS];
    struct buf headline = {0};
    if (failures > 0)
        buf_printf(&headline, "%s of %s failed", grouped(failures).text,
                   counted(cases, "case").text);
    else if (passes == cases)
        buf_printf(&headline, "%s%s passed", cases > 1 ? "All " : "", counted(cases, "case").text);
    else
        buf_printf(&headline, "%s of %s had no answer to check", grouped(cases - passes).text,
                   counted(cases, "case").text);
    page_start(out, "ninegrid grade", run,
               failures > 0      ? TONE_BAD
               : passes == cases ? TONE_GOOD
                                 : TONE_NEUTRAL,
               buf_string(&headline));
    buf_free(&headline);
}

static void add_totals(struct buf *out, const struct summary *summary)
{
    markup(out, "<div class=\"shares\" aria-hidden=\"true\">");
    for (enum status status = 0; status < STATUSES; status++)
        if (summary->counts[status] > 0)
            markup(out, "<i class=\"%s\" style=\"flex:%zu\"></i>",
                   tone_class(statuses[status].tone), summary->counts[status]);
    markup(out, "</div>\n<ul id=\"totals\">");
    for (enum status status = 0; status < STATUSES; status++) {
        markup(out, "<li class=\"%s\"><b>%s</b> ", summary->counts[status] > 0 ? "" : "none",
               grouped(summary->counts[status]).text);
        page_add_badge(out, statuses[status].tone, status_name(status));
        markup(out, " <small>%s</small></li>", statuses[status].meaning);
    }
    markup(out, "</ul>\n<p class=\"aside\">");
    if (summary->warned > 0)
        markup(out, "%s with a warning. ", counted(summary->warned, "case").text);
    if (summary->skipped > 0)
        markup(out, "%s skipped; <code>-v</code> says why.",
               counted(summary->skipped, "file").text);
    markup(out, "</p>\n");
    if (summary->lone_answers > 0)
        markup(out,
               "<p class=\"warning\">Among them: %s with no case, which nothing has checked.</p>\n",
               counted(summary->lone_answers, "answer file").text);
}

static void add_filters(struct buf *out, const struct summary *summary)
{
    struct filter filters[STATUSES + 1] = {[STATUSES] = {"warning", summary->warned}};
    for (enum status status = 0; status < STATUSES; status++)
        filters[status] = (struct filter){status_name(status), summary->counts[status]};
    page_add_filters(out, "Find a case", filters, COUNT_OF(filters));
}

static void add_failures(struct buf *out, const struct grade_page *page)
{
    markup(out, "<section id=\"failures\"><h2>Cases that failed</h2>\n");
    if (page->drawn < page->failures.count)
        markup(out,
               "<p class=\"notice\">To keep this page small, only the first %s are drawn. "
               "<code>ninegrid solve --explain</code> draws any case.</p>\n",
               grouped(page->drawn).text);
    markup(out, "<div class=\"cards\" data-order=\"case=.path,status=.badge,cause=.why\">\n");
    buf_add(out, buf_span(&page->failures.html));
    markup(out, "</div></section>\n");
}

static void add_lists(struct buf *out, const struct grade_page *page, const struct summary *summary)
{
    const size_t warned = MIN(page->warned.count, MOST_LISTED - page->failures.count);
    const size_t others = MIN(page->others.count, MOST_LISTED - page->failures.count - warned);
    const size_t listed = page->failures.count + warned + others;
    if (listed < summary_cases(summary))
        markup(out,
               "<p class=\"notice\">This page lists %s, the failures first, and leaves out %s. "
               "The CSV report has them all.</p>\n",
               counted(listed, "case").text, grouped(summary_cases(summary) - listed).text);
    add_filters(out, summary);
    if (page->failures.count > 0)
        add_failures(out, page);
    if (warned + others == 0)
        return;
    markup(out, "<section id=\"others\"><h2>%s</h2>\n",
           page->failures.count > 0 ? "The other cases" : "The cases");
    page_start_table(out, "Cases", "Case|Status|?Solver|?Table|Answer");
    buf_add(out, (struct span){buf_string(&page->warned.html), page->warned.ends[warned]});
    buf_add(out, (struct span){buf_string(&page->others.html), page->others.ends[others]});
    page_end_table(out);
    markup(out, "</section>\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct grade_page *page = report->state;
    struct buf out = {0};
    add_conclusion(&out, report->run);
    add_totals(&out, report->run->summary);
    tally_add_sections(&out, &page->tally);
    add_lists(&out, page, report->run->summary);
    page_end(&out, true);
    const bool ok = report_write(report, &out, diag);
    buf_free(&out);
    return ok;
}

static void release(void *state)
{
    struct grade_page *page = state;
    tally_free(&page->tally);
    buf_free(&page->failures.html);
    buf_free(&page->warned.html);
    buf_free(&page->others.html);
}

const struct report_format grade_page_format = {
    .state_size = sizeof(struct grade_page),
    .row = add_row,
    .end = end,
    .release = release,
    .signature = PAGE_SIGNATURE,
};
