/*
 * The web page of `grade`: totals by folder and by table, and then lists of the cases. Its memory
 * does not grow with the number of cases.
 */
#include "files/path.h"
#include "report/graded.h"
#include "report/html/causes.h"
#include "report/html/page.h"
#include "report/html/picture.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MAX_FOLDERS = 200, MAX_TABLES = 20 };

struct folder_count {
    char *name;
    size_t order; /* of its first case */
    size_t counts[STATUSES];
    size_t listed;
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
    sum->listed += folder.listed;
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

static void add_table_values(struct buf *out, const struct table *table)
{
    if (table->type->draw) {
        struct drawing drawing = {0};
        table->type->draw(table->values, &drawing);
        picture_add(out, &drawing);
        drawing_free(&drawing);
        return;
    }
    struct node rows = {0};
    table->type->tabulate(table->values, &rows);
    markup(out, "<dl>");
    for (size_t i = 0; i < rows.count; i++) {
        markup(out, "<div>");
        for (size_t j = 0; j < rows.items[i].count; j++)
            markup(out, j == 0 ? "<dt>%s</dt>" : "<dd>%s</dd>", rows.items[i].items[j].text);
        markup(out, "</div>");
    }
    markup(out, "</dl>");
    node_free(&rows);
}

static void describe_table(struct buf *out, const struct case_record *graded)
{
    const struct table *table = graded->table;
    markup(out, "<b>%s</b> <small>%s</small>", graded->table_name, graded->solver);
    if (!table) {
        markup(out, "<p class=\"aside\">Each case contains its own table</p>");
        return;
    }
    markup(out, "<details><summary>%.*s</summary>",
           SPAN_ARGUMENTS(utf8_prefix(
               span_of(*table->description ? table->description : "Its values"), 1000)));
    if (!table->shipped && !table->in_statement)
        page_add_path(out, table->path);
    add_table_values(out, table);
    markup(out, "</details>");
}

/* Returns what tells the case's table from others. A statement's has only its values for that. */
static const char *key_of_table(const struct case_record *graded, struct buf *store)
{
    const struct table *table = graded->table;
    if (!table)
        return graded->table_name;
    if (!table->in_statement)
        return table->path;
    table->type->write(table->values, store);
    return buf_string(store);
}

static void count_table(struct page_tally *tally, const struct case_record *graded)
{
    struct buf name = {0};
    const char *key = key_of_table(graded, &name);
    struct table_count *table = tally->tables;
    while (table < tally->tables + tally->table_count && strcmp(table->key, key) != 0)
        table++;
    if (table == tally->tables + MAX_TABLES) {
        tally->cases_under_other_tables++;
    } else if (table->cases++ == 0) {
        table->key = xstrdup(key);
        describe_table(&table->html, graded);
        tally->table_count++;
    }
    buf_free(&name);
}

/* Returns the counts of the case's folder. */
static struct folder_count *tally_count(struct page_tally *tally, const struct case_record *graded)
{
    struct folder_count *folder = enter_folder(tally, folder_of_case(graded->path));
    folder->counts[graded->status]++;
    if (*graded->table_name)
        count_table(tally, graded);
    return folder;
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

static const char *count_class(enum status status, size_t count)
{
    if (count == 0)
        return "none";
    return status_is_failure(status) ? "alarm" : "";
}

static void add_counts(struct buf *out, const struct folder_count *folder, bool with_listed)
{
    for (enum status status = 0; status < STATUSES; status++) {
        const size_t count = folder->counts[status];
        markup(out, "<td class=\"n %s\">%s</td>", count_class(status, count), grouped(count).text);
    }
    if (with_listed)
        markup(out, "<td class=\"n\">%s</td>", grouped(folder->listed).text);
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

static void add_folders(struct buf *out, struct page_tally *tally, bool with_listed)
{
    qsort(tally->folders, tally->folder_count, sizeof *tally->folders, failing_first);
    for (size_t i = 0; i < tally->folder_count; i++) {
        markup(out, "<tr><td>");
        page_add_path(out, tally->folders[i].name);
        markup(out, "</td>");
        add_counts(out, &tally->folders[i], with_listed);
    }
}

static void tally_close(struct page_tally *tally)
{
    while (tally->depth > 0)
        close_folder(tally);
}

/* Counts a case as listed, in a tally that has been closed. */
static void tally_count_listed(const char *path, void *context)
{
    struct page_tally *tally = context;
    const struct span folder = folder_of_case(path);
    for (size_t i = 0; i < tally->folder_count; i++) {
        if (span_equal(span_of(tally->folders[i].name), folder)) {
            tally->folders[i].listed++;
            return;
        }
    }
    tally->other_folders.listed++;
}

/* Adds the sections for the tables and the folders, once the tally is closed. */
static void tally_add_sections(struct buf *out, struct page_tally *tally, bool with_listed)
{
    markup(out, "<div class=\"pair\">\n");
    if (tally->table_count > 0)
        add_tables(out, tally);
    markup(out, "<section id=\"folders\"><h2>Folders</h2>");
    page_start_table(out, "Counts by folder",
                     with_listed ? "Folder|#pass|#fail|#solved|#error|#listed"
                                 : "Folder|#pass|#fail|#solved|#error");
    add_folders(out, tally, with_listed);
    if (tally->other_folder_count > 0) {
        markup(out, "<tr><td><i>%s</i></td>",
               counted(tally->other_folder_count, "other folder").text);
        add_counts(out, &tally->other_folders, with_listed);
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
 * The totals come first on the page but are known last, so each case is rendered when it arrives.
 * Each status has its own limited room, part of which is kept for the first cases of each folder.
 */

enum { FIRST_OF_A_FOLDER = 2 };

/* Rows of the table of cases that did not fail. */
struct case_rows {
    size_t count;
    struct buf html;
};

struct grade_page {
    struct page_tally tally;
    struct causes errors;
    struct causes failures;
    struct case_rows warned;
    struct case_rows passed;
    struct case_rows solved;
    size_t listed[STATUSES];
};

static const struct {
    enum tone tone;
    const char *meaning;
} statuses[STATUSES] = {
    [STATUS_PASS] = {TONE_GOOD, "the answer is right"},
    [STATUS_FAIL] = {TONE_BAD, "the answer is wrong"},
    [STATUS_SOLVED] = {TONE_NEUTRAL, "no answer to check"},
    [STATUS_ERROR] = {TONE_BROKEN, "could not be checked"},
};

static void add_answer(struct buf *out, struct span lines)
{
    struct buf scratch = {0};
    const struct field field = field_lines(lines);
    const struct span answer = field_format(&field, &scratch);
    const struct excerpt brief = excerpt(answer);
    /* A longer number is larger, which its shortened text does not show. */
    markup(out, "<td class=\"value\" data-key=\"%zu\">%s", strcspn(buf_string(&scratch), " "),
           brief.text);
    if (strlen(brief.text) < answer.len)
        markup(out, " <small>%s</small>", counted(answer.len, "character").text);
    markup(out, "</td>");
    buf_free(&scratch);
}

static void add_other(struct buf *out, const struct case_record *graded)
{
    markup(out, "<tr data-kind=\"%s%s\"><td>", status_name(graded->status),
           graded->warned ? " warning" : "");
    page_add_path(out, graded->path);
    if (graded->wrote_answer)
        markup(out, " <small>answer just written</small>");
    if (graded->detail.len > 0)
        markup(out, " <p class=\"warning\">%.*s</p>", SPAN_ARGUMENTS(graded->detail));
    markup(out, "</td><td>");
    page_add_badge(out, statuses[graded->status].tone, status_name(graded->status));
    markup(out, "</td><td class=\"extra word\">%s</td><td class=\"extra\">%s</td>", graded->solver,
           graded->table_name);
    add_answer(out, graded->answer);
    markup(out, "</tr>\n");
}

static struct case_rows *rows_for(struct grade_page *page, const struct case_record *graded)
{
    if (graded->warned)
        return &page->warned;
    return graded->status == STATUS_PASS ? &page->passed : &page->solved;
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct grade_page *page = report->state;
    const struct case_record *graded = record->graded;
    struct folder_count *folder = tally_count(&page->tally, graded);
    const bool reserved = folder->counts[graded->status] <= FIRST_OF_A_FOLDER;
    if (status_is_failure(graded->status)) {
        causes_count(graded->status == STATUS_FAIL ? &page->failures : &page->errors, graded,
                     reserved);
        return true;
    }
    struct case_rows *rows = rows_for(page, graded);
    if (!room_has_space((struct room){rows->count, rows->html.len}, reserved))
        return true;
    add_other(&rows->html, graded);
    rows->count++;
    folder->listed++;
    page->listed[graded->status]++;
    return true;
}

static enum tone conclusion_tone(const struct summary *summary)
{
    if (summary_failures(summary) > 0)
        return TONE_BAD;
    if (summary->written > 0)
        return TONE_NEUTRAL;
    return summary->counts[STATUS_PASS] == summary_cases(summary) ? TONE_GOOD : TONE_NEUTRAL;
}

static void add_conclusion(struct buf *out, const struct reports *run)
{
    const struct summary *summary = run->summary;
    const size_t cases = summary_cases(summary);
    const size_t failures = summary_failures(summary);
    const size_t passes = summary->counts[STATUS_PASS];
    struct buf headline = {0};
    const size_t errors = summary->counts[STATUS_ERROR];
    if (failures > errors && errors > 0)
        buf_printf(&headline, "%s of %s failed, and %s could not be checked",
                   grouped(failures - errors).text, counted(cases, "case").text,
                   grouped(errors).text);
    else if (failures > 0)
        buf_printf(&headline, "%s of %s %s", grouped(failures).text, counted(cases, "case").text,
                   errors > 0 ? "could not be checked" : "failed");
    else if (summary->written > 0)
        buf_printf(&headline, "Wrote the answers of %s of %s", grouped(summary->written).text,
                   counted(cases, "case").text);
    else if (passes == cases)
        buf_printf(&headline, "%s%s passed", cases > 1 ? "All " : "", counted(cases, "case").text);
    else
        buf_printf(&headline, "%s of %s had no answer to check", grouped(cases - passes).text,
                   counted(cases, "case").text);
    page_start(out, "ninegrid grade", run, conclusion_tone(summary), buf_string(&headline));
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
    if (summary->written > 0)
        markup(out,
               "<p class=\"notice\">This run wrote %s. They count as passes, but were not compared "
               "with anything.</p>\n",
               counted(summary->written, "answer file").text);
    if (summary->lone_answers > 0)
        markup(out,
               "<p class=\"warning\">Among them: %s with only numbers, which may be answers with "
               "no case.</p>\n",
               counted(summary->lone_answers, "file").text);
}

static void add_filters(struct buf *out, const struct summary *summary)
{
    struct filter filters[STATUSES + 1] = {[STATUSES] = {"warning", summary->warned}};
    for (enum status status = 0; status < STATUSES; status++)
        filters[status] = (struct filter){status_name(status), summary->counts[status]};
    page_add_filters(out, "Find a case", filters, COUNT_OF(filters));
}

static bool lists_every_case(const struct grade_page *page, const struct summary *summary)
{
    return memcmp(page->listed, summary->counts, sizeof page->listed) == 0;
}

static void add_lists(struct buf *out, struct grade_page *page, const struct summary *summary)
{
    if (!lists_every_case(page, summary)) {
        const char *separator = "";
        markup(out, "<p class=\"notice\" id=\"left-out\">This page lists only some cases: ");
        for (enum status status = 0; status < STATUSES; status++) {
            if (summary->counts[status] == 0)
                continue;
            markup(out, "%s%s of %s <b>%s</b>", separator, grouped(page->listed[status]).text,
                   grouped(summary->counts[status]).text, status_name(status));
            separator = ", ";
        }
        markup(out, ". The CSV report has them all.</p>\n");
    }
    add_filters(out, summary);
    causes_add_section(out, &page->errors, &page->failures);
    if (page->listed[STATUS_PASS] + page->listed[STATUS_SOLVED] == 0)
        return;
    markup(out, "<section id=\"others\"><h2>%s</h2>\n",
           summary_failures(summary) > 0 ? "The other cases" : "The cases");
    page_start_table(out, "Cases", "Case|Status|?Solver|?Table|Answer");
    buf_add(out, buf_span(&page->warned.html));
    buf_add(out, buf_span(&page->passed.html));
    buf_add(out, buf_span(&page->solved.html));
    page_end_table(out);
    markup(out, "</section>\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct grade_page *page = report->state;
    struct buf out = {0};
    tally_close(&page->tally);
    /* A failure can lose its place to a commoner one, so only now is it known which are listed. */
    page->listed[STATUS_ERROR] =
        causes_visit_listed(&page->errors, tally_count_listed, &page->tally);
    page->listed[STATUS_FAIL] =
        causes_visit_listed(&page->failures, tally_count_listed, &page->tally);
    add_conclusion(&out, report->run);
    add_totals(&out, report->run->summary);
    tally_add_sections(&out, &page->tally, !lists_every_case(page, report->run->summary));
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
    causes_free(&page->errors);
    causes_free(&page->failures);
    buf_free(&page->warned.html);
    buf_free(&page->passed.html);
    buf_free(&page->solved.html);
}

const struct report_format grade_page_format = {
    .state_size = sizeof(struct grade_page),
    .row = add_row,
    .end = end,
    .release = release,
};
