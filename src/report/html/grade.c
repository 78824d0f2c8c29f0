/*
 * The web page of `grade`: totals by folder and by table, and then lists of the cases. Its memory
 * does not grow with the number of cases.
 */
#include "base/set.h"
#include "files/path.h"
#include "report/graded.h"
#include "report/html/failure.h"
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

/* Adds the sections for the tables and the folders, after the last case. */
static void tally_add_sections(struct buf *out, struct page_tally *tally, bool with_listed)
{
    while (tally->depth > 0)
        close_folder(tally);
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
 * Failures with the same cause share a card. Each status has its own limited room, part of which is
 * kept for the first cases of each folder. The byte limits keep the page under 8 MB.
 */

enum { OPEN_AT_FIRST = 10, FIRST_OF_A_FOLDER = 2 };
enum { COMMON_CASES = 1000, RESERVED_CASES = 200, COMMON_BYTES = 350000, RESERVED_BYTES = 100000 };

/* Cases with a warning have a room of their own. */
enum { WARNED = STATUSES, ROOMS };

struct room {
    size_t cases;
    size_t bytes;
    size_t cards;
    size_t drawing_bytes;
    struct buf rows; /* if its cases are not failures */
};

struct card {
    enum status status;
    bool warned;
    size_t order; /* of its first case */
    size_t cases;
    size_t listed;
    struct buf heading;
    struct buf others;  /* the paths after the first */
    struct buf drawing; /* of the first case; empty if there was no room */
};

struct grade_page {
    struct page_tally tally;
    struct room rooms[ROOMS];
    size_t listed[STATUSES];
    struct set card_by_cause; /* holds the cards */
    struct card **cards;
    size_t card_count;
    size_t undrawn;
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

static void draw_failure(struct buf *out, const struct case_record *graded)
{
    struct failure_view view = {.listing = graded->listing};
    if (graded->status == STATUS_FAIL) {
        view.puzzle = graded->puzzle;
        view.answers = (struct comparison){graded->puzzle->solver, graded->answer, graded->expected,
                                           "The case expects", false};
    }
    if (view.puzzle || view.listing.len > 0)
        failure_view_add(out, &view);
}

static void start_card(struct grade_page *page, struct card *card, const struct case_record *graded)
{
    struct room *room = &page->rooms[graded->status];
    *card = (struct card){graded->status, graded->warned, page->card_count, .listed = 1};
    page->cards = array_grow(page->cards, page->card_count, sizeof *page->cards);
    page->cards[page->card_count++] = card;
    page_add_badge(&card->heading, statuses[graded->status].tone, status_name(graded->status));
    markup(&card->heading, " ");
    page_add_path(&card->heading, graded->path);
    markup(&card->heading, " <span class=\"why\">%.*s</span> <small>%s %s</small>",
           SPAN_ARGUMENTS(graded->detail), graded->solver, graded->table_name);
    if (room->drawing_bytes <
        (graded->status == STATUS_FAIL ? DRAWING_BUDGET : DRAWING_BUDGET / 10))
        draw_failure(&card->drawing, graded);
    else
        page->undrawn++;
    room->drawing_bytes += card->drawing.len;
    room->bytes += card->heading.len;
    room->cards++;
}

static bool has_room_for_cause(const struct room *room)
{
    return room->cards < RESERVED_CASES && room->bytes < COMMON_BYTES + RESERVED_BYTES;
}

/* Returns whether the case is listed. A new cause can use the reserved room too. */
static bool add_failure(struct grade_page *page, const struct case_record *graded, bool has_room)
{
    struct room *room = &page->rooms[graded->status];
    struct buf cause = {0};
    buf_printf(&cause, "%d %d %s ", graded->status, graded->warned, graded->table_name);
    buf_add(&cause, fault_cause(&graded->fault, graded->detail));
    struct card *card = set_find(&page->card_by_cause, buf_span(&cause));
    if (!card && (has_room || has_room_for_cause(room))) {
        card = set_add(&page->card_by_cause, buf_span(&cause), sizeof *card, NULL);
        start_card(page, card, graded);
        has_room = true;
    } else if (has_room) {
        const size_t before = card->others.len;
        markup(&card->others, card->listed++ > 1 ? ", " : "");
        page_add_path(&card->others, graded->path);
        room->bytes += card->others.len - before;
    }
    if (card)
        card->cases++;
    buf_free(&cause);
    return has_room;
}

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

static bool has_room_for_case(const struct room *room, bool reserved)
{
    if (reserved)
        return room->cases < COMMON_CASES + RESERVED_CASES &&
               room->bytes < COMMON_BYTES + RESERVED_BYTES;
    return room->cases < COMMON_CASES && room->bytes < COMMON_BYTES;
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct grade_page *page = report->state;
    const struct case_record *graded = record->graded;
    const bool failed = status_is_failure(graded->status);
    struct room *room = &page->rooms[graded->warned && !failed ? WARNED : graded->status];
    struct folder_count *folder = tally_count(&page->tally, graded);
    const bool reserved = folder->counts[graded->status] <= FIRST_OF_A_FOLDER;
    bool listed = has_room_for_case(room, reserved);
    if (failed) {
        listed = add_failure(page, graded, listed);
    } else if (listed) {
        add_other(&room->rows, graded);
        room->bytes = room->rows.len;
    }
    room->cases += listed;
    folder->listed += listed;
    page->listed[graded->status] += listed;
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

static void add_card(struct buf *out, const struct card *card, bool open)
{
    const bool folds = card->drawing.len > 0 || card->cases > 1;
    markup(out, folds ? "<details" : "<div");
    markup(out, " class=\"card\" data-kind=\"%s%s\" data-cases=\"%zu\"", status_name(card->status),
           card->warned ? " warning" : "", card->listed);
    if (folds && open)
        markup(out, " open");
    markup(out, folds ? "><summary>" : "><p>");
    buf_add(out, buf_span(&card->heading));
    if (card->cases > 1)
        markup(out, " <b class=\"count\">%s</b>", counted(card->cases, "case").text);
    markup(out, folds ? "</summary>" : "</p>");
    if (card->cases > 1) {
        markup(out, "<div class=\"about\"><p>The same cause: ");
        buf_add(out, buf_span(&card->others));
        if (card->cases > card->listed)
            markup(out, "%s%s more", card->listed > 1 ? " and " : "",
                   grouped(card->cases - card->listed).text);
        markup(out, "</p></div>");
    }
    buf_add(out, buf_span(&card->drawing));
    markup(out, folds ? "</details>\n" : "</div>\n");
}

static int commonest_first(const void *first, const void *second)
{
    const struct card *a = *(const struct card *const *)first;
    const struct card *b = *(const struct card *const *)second;
    if (a->cases != b->cases)
        return a->cases > b->cases ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void add_failures(struct buf *out, struct grade_page *page)
{
    qsort(page->cards, page->card_count, sizeof *page->cards, commonest_first);
    markup(out, "<section id=\"failures\"><h2>Failures by cause <small>%s</small></h2>\n",
           counted(page->card_count, "cause").text);
    if (page->undrawn > 0)
        markup(out,
               "<p class=\"notice\">To keep this page small, only the first %s are drawn. "
               "<code>ninegrid solve --explain</code> draws any case.</p>\n",
               grouped(page->card_count - page->undrawn).text);
    markup(out,
           "<div class=\"cards\" data-order=\"frequency=,case=.path,status=.badge,cause=.why\">\n");
    for (size_t i = 0; i < page->card_count; i++)
        add_card(out, page->cards[i], i < OPEN_AT_FIRST);
    markup(out, "</div></section>\n");
}

static bool lists_every_case(const struct grade_page *page, const struct summary *summary)
{
    return memcmp(page->listed, summary->counts, sizeof page->listed) == 0;
}

static void add_lists(struct buf *out, struct grade_page *page, const struct summary *summary)
{
    if (!lists_every_case(page, summary)) {
        const char *separator = "";
        markup(out, "<p class=\"notice\">This page lists only some cases: ");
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
    if (page->card_count > 0)
        add_failures(out, page);
    if (page->listed[STATUS_PASS] + page->listed[STATUS_SOLVED] == 0)
        return;
    markup(out, "<section id=\"others\"><h2>%s</h2>\n",
           page->card_count > 0 ? "The other cases" : "The cases");
    page_start_table(out, "Cases", "Case|Status|?Solver|?Table|Answer");
    buf_add(out, buf_span(&page->rooms[WARNED].rows));
    buf_add(out, buf_span(&page->rooms[STATUS_PASS].rows));
    buf_add(out, buf_span(&page->rooms[STATUS_SOLVED].rows));
    page_end_table(out);
    markup(out, "</section>\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct grade_page *page = report->state;
    struct buf out = {0};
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
    for (size_t i = 0; i < ROOMS; i++)
        buf_free(&page->rooms[i].rows);
    for (size_t i = 0; i < page->card_count; i++) {
        buf_free(&page->cards[i]->heading);
        buf_free(&page->cards[i]->others);
        buf_free(&page->cards[i]->drawing);
    }
    free(page->cards);
    set_free(&page->card_by_cause);
}

const struct report_format grade_page_format = {
    .state_size = sizeof(struct grade_page),
    .row = add_row,
    .end = end,
    .release = release,
};
