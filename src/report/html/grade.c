/*
 * The web page of `grade`: totals by folder and by table, and then lists of the cases. Its memory
 * does not grow with the number of cases.
 */
#include "files/path.h"
#include "report/graded.h"
#include "report/html/failure.h"
#include "report/html/page.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_FOLDERS = 200, MAX_TABLES = 20 };

struct folder_count {
    char *name;
    size_t order; /* of its first case */
    size_t counts[STATUSES];
};

struct table_count {
    char *key;
    struct buf html; /* its description */
    size_t cases;
};

/* Start with it zeroed. */
struct page_tally {
    struct folder_count *open; /* the folders that the last case is in, outermost first */
    size_t entered;
    size_t depth;
    size_t max_depth;
    struct folder_count folders[MAX_FOLDERS];
    size_t folder_count;
    struct folder_count other_folders;
    size_t other_folder_count;

    struct table_count tables[MAX_TABLES];
    size_t table_count;
    size_t cases_under_other_tables;
};

/*
 * Cases arrive depth first, so a folder's counts are complete when a case arrives from outside it.
 * The folder is then listed if there is room, or if it has failures and can displace a folder that
 * has none. The other folders are added up in one row.
 */

static size_t failures(const struct folder_count *folder)
{
    return folder->counts[STATUS_FAIL] + folder->counts[STATUS_ERROR];
}

/* Adds the counts of FOLDER to SUM, and frees it. */
static void merge(struct folder_count *sum, struct folder_count folder)
{
    for (enum status status = 0; status < STATUSES; status++)
        sum->counts[status] += folder.counts[status];
    free(folder.name);
}

static void leave_out(struct page_tally *tally, struct folder_count folder)
{
    merge(&tally->other_folders, folder);
    tally->other_folder_count++;
}

static void make_room(struct page_tally *tally)
{
    for (size_t i = tally->folder_count; i-- > 0;) {
        if (failures(&tally->folders[i]) == 0) {
            leave_out(tally, tally->folders[i]);
            tally->folders[i] = tally->folders[--tally->folder_count];
            return;
        }
    }
}

static void close_folder(struct page_tally *tally)
{
    const struct folder_count folder = tally->open[--tally->depth];
    for (size_t i = 0; i < tally->folder_count; i++) {
        if (strcmp(tally->folders[i].name, folder.name) == 0) {
            merge(&tally->folders[i], folder);
            return;
        }
    }
    if (tally->folder_count == MAX_FOLDERS && failures(&folder) > 0)
        make_room(tally);
    if (tally->folder_count < MAX_FOLDERS)
        tally->folders[tally->folder_count++] = folder;
    else
        leave_out(tally, folder);
}

static struct folder_count *enter_folder(struct page_tally *tally, struct span folder)
{
    char *name = xstrndup(folder.data, folder.len);
    while (tally->depth > 0 && !path_is_within(name, tally->open[tally->depth - 1].name))
        close_folder(tally);
    if (tally->depth == 0 || strlen(tally->open[tally->depth - 1].name) < folder.len) {
        if (tally->depth == tally->max_depth)
            tally->open = array_grow(tally->open, tally->max_depth++, sizeof *tally->open);
        tally->open[tally->depth++] = (struct folder_count){name, .order = tally->entered++};
    } else {
        free(name);
    }
    return &tally->open[tally->depth - 1];
}

static void describe_table(struct buf *out, const struct case_record *graded)
{
    const struct table *table = graded->table;
    markup(out, "<b>%s</b> <small>%s</small>", graded->table_name, graded->solver);
    if (!table) {
        markup(out, "<p class=\"aside\">Set by each case itself</p>");
        return;
    }
    markup(out, "<details><summary>%.*s</summary>",
           SPAN_ARGUMENTS(utf8_prefix(
               span_of(*table->description ? table->description : "Its values"), 1000)));
    if (!table->shipped)
        page_add_path(out, table->path);
    struct buf shown = {0};
    table->type->show(table, (struct style){.unicode = true}, &shown);
    markup(out, "<pre tabindex=\"0\">\n");
    markup_lines(out, buf_span(&shown));
    markup(out, "</pre></details>");
    buf_free(&shown);
}

static void count_table(struct page_tally *tally, const struct case_record *graded)
{
    const char *key = graded->table ? graded->table->path : graded->table_name;
    struct table_count *table = tally->tables;
    while (table < tally->tables + tally->table_count && strcmp(table->key, key) != 0)
        table++;
    if (table == tally->tables + MAX_TABLES) {
        tally->cases_under_other_tables++;
        return;
    }
    if (table->cases++ == 0) {
        table->key = xstrdup(key);
        describe_table(&table->html, graded);
        tally->table_count++;
    }
}

static void tally_count(struct page_tally *tally, const struct case_record *graded)
{
    enter_folder(tally, folder_of_case(graded->path))->counts[graded->status]++;
    if (*graded->table_name)
        count_table(tally, graded);
}

static void add_tables(struct buf *out, const struct page_tally *tally)
{
    markup(out, "<section id=\"tables\"><h2>Tables used</h2>"
                "<ul class=\"box\" tabindex=\"0\" aria-label=\"Tables used\">\n");
    for (size_t i = 0; i < tally->table_count; i++) {
        markup(out, "<li><span class=\"n\">%s</span>",
               counted(tally->tables[i].cases, "case").text);
        buf_add(out, buf_span(&tally->tables[i].html));
        markup(out, "</li>\n");
    }
    if (tally->cases_under_other_tables > 0)
        markup(out, "<li><span class=\"n\">%s</span>Other tables</li>",
               counted(tally->cases_under_other_tables, "case").text);
    markup(out, "</ul></section>\n");
}

static void add_counts(struct buf *out, const struct folder_count *folder)
{
    for (enum status status = 0; status < STATUSES; status++) {
        const size_t count = folder->counts[status];
        markup(out, "<td class=\"n %s\">%s</td>",
               count == 0                  ? "none"
               : status_is_failure(status) ? "alarm"
                                           : "",
               grouped(count).text);
    }
    markup(out, "</tr>\n");
}

static int failing_first(const void *first, const void *second)
{
    const struct folder_count *a = first;
    const struct folder_count *b = second;
    if ((failures(a) > 0) != (failures(b) > 0))
        return failures(a) > 0 ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void add_folders(struct buf *out, struct page_tally *tally)
{
    qsort(tally->folders, tally->folder_count, sizeof *tally->folders, failing_first);
    for (size_t i = 0; i < tally->folder_count; i++) {
        markup(out, "<tr><td>");
        page_add_path(out, tally->folders[i].name);
        markup(out, "</td>");
        add_counts(out, &tally->folders[i]);
    }
}

/* Adds the sections for the tables and the folders, after the last case. */
static void tally_add_sections(struct buf *out, struct page_tally *tally)
{
    while (tally->depth > 0)
        close_folder(tally);
    markup(out, "<div class=\"pair\">\n");
    if (tally->table_count > 0)
        add_tables(out, tally);
    markup(out, "<section id=\"folders\"><h2>Folders</h2>");
    page_start_table(out, "Counts by folder", "Folder|#pass|#fail|#solved|#error");
    add_folders(out, tally);
    if (tally->other_folder_count > 0) {
        markup(out, "<tr><td><i>%s</i></td>",
               counted(tally->other_folder_count, "other folder").text);
        add_counts(out, &tally->other_folders);
    }
    page_end_table(out);
    markup(out, "</section></div>\n");
}

static void tally_free(struct page_tally *tally)
{
    for (size_t i = 0; i < tally->depth; i++)
        free(tally->open[i].name);
    free(tally->open);
    for (size_t i = 0; i < tally->folder_count; i++)
        free(tally->folders[i].name);
    for (size_t i = 0; i < tally->table_count; i++) {
        free(tally->tables[i].key);
        buf_free(&tally->tables[i].html);
    }
}

/*
 * The totals come first on the page but are known last. So each case is rendered when it arrives,
 * onto a list of failures, of warnings or of other cases. The lists are bounded, and at the end the
 * page takes as much as it has room for from each in turn.
 */

enum { OPEN_AT_FIRST = 10 };

/*
 * In bytes. These matter only if paths are extremely long, and keep the page under 8 MB even then.
 */
enum { FAILURES_BUDGET = DRAWING_BUDGET + 900000, OTHERS_BUDGET = 700000 };

struct case_list {
    struct buf html;
    size_t ends[MAX_LISTED + 1]; /* ends[N] is the length of the HTML for the first N cases */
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

static void add_failure_view(struct buf *out, const struct case_record *graded)
{
    struct failure_view view = {graded->puzzle, .input = graded->source, .fault = graded->fault};
    const struct encoding encoding = encoding_take_mark(&view.input);
    struct buf decoded = {0};
    if (encoding.mark.len > 0 && encoding_convert(encoding.name, "UTF-8", view.input, &decoded))
        view.input = buf_span(&decoded);
    if (graded->puzzle && graded->status == STATUS_FAIL)
        view.answers = (struct comparison){graded->puzzle->solver, graded->answer, graded->expected,
                                           "The case expects", false};
    failure_view_add(out, &view);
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
        add_failure_view(out, graded);
        markup(out, "</details>\n");
    }
}

static void add_answer(struct buf *out, struct span lines)
{
    struct buf scratch = {0};
    const struct field field = field_lines(lines);
    const struct span answer = field_format(&field, &scratch);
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
    if (list->count == MAX_LISTED || list->html.len > (failed ? FAILURES_BUDGET : OTHERS_BUDGET))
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
    const size_t warned = MIN(page->warned.count, MAX_LISTED - page->failures.count);
    const size_t others = MIN(page->others.count, MAX_LISTED - page->failures.count - warned);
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
};
