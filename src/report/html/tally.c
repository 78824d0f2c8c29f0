/*
 * Cases come depth first, so a folder's count is complete once a case comes from outside it. It is
 * then kept, if there is room or it has failures and a kept one has none. The rest are added up.
 */
#include "report/html/tally.h"

#include "base/utf8.h"
#include "report/html/page.h"

#include <stdlib.h>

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
    if (tally->folder_count == MOST_FOLDERS && failures(&folder) > 0)
        make_room(tally);
    if (tally->folder_count < MOST_FOLDERS)
        tally->folders[tally->folder_count++] = folder;
    else
        leave_out(tally, folder);
}

static bool is_within(struct span folder, struct span outer)
{
    return span_common_prefix(folder, outer) == outer.len &&
           (folder.len == outer.len || folder.data[outer.len] == '/');
}

static struct folder_count *enter_folder(struct page_tally *tally, struct span name)
{
    while (tally->depth > 0 && !is_within(name, span_of(tally->open[tally->depth - 1].name)))
        close_folder(tally);
    if (tally->depth == 0 || strlen(tally->open[tally->depth - 1].name) < name.len) {
        if (tally->depth == tally->most_depth)
            tally->open = array_grow(tally->open, tally->most_depth++, sizeof *tally->open);
        tally->open[tally->depth++] =
            (struct folder_count){xstrndup(name.data, name.len), .order = tally->entered++};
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
    if (table == tally->tables + MOST_TABLES) {
        tally->cases_under_other_tables++;
        return;
    }
    if (table->cases++ == 0) {
        table->key = xstrdup(key);
        describe_table(&table->html, graded);
        tally->table_count++;
    }
}

void tally_count(struct page_tally *tally, const struct case_record *graded)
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

void tally_add_sections(struct buf *out, struct page_tally *tally)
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

void tally_free(struct page_tally *tally)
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
