/*
 * A spreadsheet or a statement lays out the payouts in one of two ways:
 *
 *     Sum  Coins   Sum  Coins        sum   6      7   8
 *     6    10,000  16   72           pays  10000  36  720
 *     down, in pairs of columns      across, in pairs of rows
 *
 * The text is searched once for each layout. Rows that follow each other directly are a run. Runs
 * that are close together and have no sum in common are one block, so a table may have blank lines,
 * notes or a repeated header in it, but does not take in the sample or the limits below it.
 *
 * A block with most of the sums is a table, and all other numbers are ignored. It is turned into
 * the map that a YAML file would have, and is checked in the same way.
 */
#include "solvers/lottery/find_payouts.h"

#include "solvers/lottery/payouts.h"
#include "tables/convert.h"
#include "text/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FEWEST_SUMS = 15, /* a list of line numbers, read as pairs, has 10 */
    MAX_LINES_BETWEEN_RUNS = 3,
};

/* Rows and cells */

static bool is_sum(const struct node *cell)
{
    uint64_t sum = 0;
    return cell_is_number(cell, PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, &sum);
}

static bool is_label(const struct node *cell)
{
    return !strpbrk(cell->text, "0123456789");
}

/* Whether CELL is meant as a number, though it may be mistyped, as "1O" is. */
static bool is_numeric(const struct node *cell)
{
    return !is_label(cell) && !line_opens_with_prose(span_of(cell->text));
}

static bool is_note(const struct node *cell)
{
    return !is_numeric(cell) || strchr(cell->text, '%') ||
           span_contains_nocase(span_of(cell->text), " in ");
}

/* The number of cells that ROW has before its first number. */
static size_t count_labels(const struct node *row)
{
    size_t count = 0;
    while (count < row->count && is_label(&row->items[count]))
        count++;
    return count;
}

static size_t count_after_labels(const struct node *row)
{
    return row->count - count_labels(row);
}

/* Its first number need not be a sum, so that a mistyped one is reported at its own line. */
static bool is_row_of_pairs(const struct node *row)
{
    return row->count > 1 && span_is_digits(span_of(row->items[0].text)) &&
           is_numeric(&row->items[1]);
}

/* "Week 7" is a title, but a lone sum is a row: a page can be pasted with one cell per line. */
static bool is_row_of_sums(const struct node *row)
{
    const size_t labels = count_labels(row);
    if (labels == row->count || !is_sum(&row->items[labels]))
        return false;
    return row->count == 1 || (labels + 1 < row->count && is_sum(&row->items[labels + 1]));
}

/* A row has a label only if its row of SUMS could have one, so "Example 2" is not a payout. */
static bool is_row_of_payouts(const struct node *row, const struct node *sums)
{
    if (sums->count == 1 && count_labels(row) > 0)
        return false;
    return count_after_labels(row) > 0;
}

/* The lines that are still to be read. */
struct row_reader {
    struct span rest;
    struct position at; /* of the last line that was taken */
};

static bool take_line(struct row_reader *reader, struct span *line)
{
    if (!span_split(&reader->rest, '\n', line))
        return false;
    reader->at.line++;
    return true;
}

/* Whether LINE is blank, is a rule, or has only empty cells. */
static bool is_empty_row(struct span line)
{
    return span_only_has(line, "|;,+-=:\" \t");
}

/* Takes the next row that is not empty. At the end of the text, the result has no cells. */
static struct node take_row(struct row_reader *reader, char separator)
{
    for (struct span line; take_line(reader, &line);)
        if (!is_empty_row(line))
            return cells_split(line, reader->at, separator);
    return (struct node){0};
}

/* Collecting sums and payouts */

/* A run or a block. Zeroed, it has no rows. */
struct payout_rows {
    size_t line;       /* of the first row */
    unsigned sums;     /* with a bit for each */
    struct node pairs; /* sums and payouts in turn */
    char *fault;       /* the first mistake in its layout, or NULL */
    struct position fault_at;
};

static void rows_clear(struct payout_rows *rows)
{
    node_free(&rows->pairs);
    free(rows->fault);
    *rows = (struct payout_rows){0};
}

static void note_fault(struct payout_rows *rows, struct position at, const char *text)
{
    if (rows->fault)
        return;
    rows->fault = xstrdup(text);
    rows->fault_at = at;
}

static void note_sum(struct payout_rows *rows, const struct node *cell)
{
    uint64_t sum = 0;
    if (cell_is_number(cell, PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, &sum))
        rows->sums |= 1U << sum;
}

static void add_pair(struct payout_rows *rows, const struct node *sum, const struct node *payout)
{
    note_sum(rows, sum);
    /* One pair too many is enough for an error, however long the run is. */
    if (rows->pairs.count / 2 > PAYOUT_SUMS)
        return;
    node_add(&rows->pairs, NODE_SCALAR, sum->at, span_of(sum->text));
    node_add(&rows->pairs, NODE_SCALAR, payout->at, span_of(payout->text));
}

static void refuse_lone_cell(struct payout_rows *run, const struct node *cell)
{
    struct diag diag;
    if (is_sum(cell))
        diag_set(&diag, cell->at, "found no payout for sum %s", cell->text);
    else
        node_unexpected(
            cell, "only sums, each with its payout (a payout with a separator in it needs quotes)",
            &diag);
    note_fault(run, diag.at, diag.text);
}

static void add_row_of_pairs(struct payout_rows *run, const struct node *row)
{
    for (size_t i = 0; i < row->count;) {
        const struct node *cell = &row->items[i];
        if (is_note(cell)) {
            /* Where spaces separate the cells, they have no columns, and a note ends the row. */
            i = cell->at.column == 0 ? row->count : i + 1;
            continue;
        }
        if (i + 1 < row->count)
            add_pair(run, cell, cell + 1);
        else
            refuse_lone_cell(run, cell);
        i += 2;
    }
}

static bool read_down(struct row_reader *reader, struct span line, struct payout_rows *run)
{
    struct node row;
    if (!cells_split_as(line, reader->at, is_row_of_pairs, &row))
        return false;
    add_row_of_pairs(run, &row);
    node_free(&row);
    return true;
}

/* Empty cells have been dropped, so only the column numbers show a payout that is out of place. */
static bool add_pair_of_rows(struct payout_rows *run, const struct node *sums,
                             const struct node *payouts, struct diag *diag)
{
    const struct node *sum = &sums->items[count_labels(sums)];
    const struct node *payout = &payouts->items[count_labels(payouts)];
    const size_t count = count_after_labels(sums);
    const size_t found = count_after_labels(payouts);
    for (size_t i = 0; i < count; i++)
        note_sum(run, &sum[i]);
    for (size_t i = 0; i < count && i < found; i++) {
        if (payout[i].at.column - payout->at.column > sum[i].at.column - sum->at.column)
            return diag_fail(diag, payouts->at, "found no payout below sum %s", sum[i].text);
        add_pair(run, &sum[i], &payout[i]);
    }
    return found == count ||
           diag_fail(diag, payouts->at, "found %zu payouts below %zu sums; each sum needs one",
                     found, count);
}

/* A third row, such as last year's payouts, would make the table ambiguous. */
static void check_next_row(struct row_reader reader, char separator, const struct node *sums,
                           struct payout_rows *run)
{
    const size_t count = count_after_labels(sums);
    if (count <= 2)
        return;
    struct node row = take_row(&reader, separator);
    const bool has_numbers =
        row.count > 0 && count_after_labels(&row) == count && is_numeric(&row.items[row.count - 1]);
    if (has_numbers && !is_row_of_sums(&row))
        note_fault(run, row.at,
                   "found a second row of numbers below the sums; keep only the payouts");
    node_free(&row);
}

static bool read_across(struct row_reader *reader, struct span line, struct payout_rows *run)
{
    struct node sums;
    const char separator = cells_split_as(line, reader->at, is_row_of_sums, &sums);
    if (!separator)
        return false;
    struct row_reader below = *reader;
    struct node payouts = take_row(&below, separator);
    const bool has_payouts = is_row_of_payouts(&payouts, &sums);
    if (has_payouts) {
        struct diag diag;
        if (!add_pair_of_rows(run, &sums, &payouts, &diag))
            note_fault(run, diag.at, diag.text);
        check_next_row(below, separator, &sums, run);
        *reader = below;
    }
    node_free(&payouts);
    node_free(&sums);
    return has_payouts;
}

/* Searching for one layout */

struct payout_search {
    /* Adds LINE, which READER has just taken, to RUN. Returns false if it is not a row. */
    bool (*read_row)(struct row_reader *reader, struct span line, struct payout_rows *run);
    struct payout_rows run;
    struct payout_rows runs[PAYOUT_SUMS]; /* of the block; each has a sum that no other has */
    size_t run_count;
    size_t lines_since_block;

    enum table_search result;
    struct payouts payouts; /* of the first table */
    size_t line;            /* likewise */
    int sums;               /* how many the last table has */
    struct diag diag;
};

static bool check_same(const struct payouts *first, size_t first_line, const struct payouts *second,
                       size_t line, struct diag *diag)
{
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        if (payouts_for_sum(first, sum) != payouts_for_sum(second, sum))
            return diag_fail(diag, (struct position){line, 0},
                             "the tables on lines %zu and %zu differ: sum %u pays %" PRIu64
                             " in one and %" PRIu64 " in the other",
                             first_line, line, sum, payouts_for_sum(first, sum),
                             payouts_for_sum(second, sum));
    return true;
}

static bool read_block(const struct payout_rows *block, struct payouts *payouts, struct diag *diag)
{
    if (block->fault)
        return diag_fail(diag, block->fault_at, "%s", block->fault);
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        if (block->pairs.count / 2 < PAYOUT_SUMS && !(block->sums >> sum & 1))
            return diag_fail(diag, (struct position){block->line, 0},
                             "sum %u is missing; give every sum from %d to %d", sum, PAYOUT_MIN_SUM,
                             PAYOUT_MAX_SUM);
    struct node entry[] = {{.at = {block->line, 0}}, block->pairs};
    entry[1].kind = NODE_MAP;
    return payouts_type.read(&entry[1], false, payouts, diag);
}

static void take_table(struct payout_search *search, const struct payout_rows *block)
{
    struct payouts payouts;
    search->sums = __builtin_popcount(block->sums);
    if (!read_block(block, &payouts, &search->diag)) {
        search->result = TABLE_FAULTY;
        return;
    }
    if (search->result == TABLE_ABSENT) {
        search->result = TABLE_FOUND;
        search->payouts = payouts;
        search->line = block->line;
    }
    if (!check_same(&search->payouts, search->line, &payouts, block->line, &search->diag))
        search->result = TABLE_FAULTY;
}

static unsigned sums_of_block(const struct payout_search *search)
{
    unsigned sums = 0;
    for (size_t i = 0; i < search->run_count; i++)
        sums |= search->runs[i].sums;
    return sums;
}

static bool block_is_table(const struct payout_search *search)
{
    return __builtin_popcount(sums_of_block(search)) >= FEWEST_SUMS;
}

static void drop_first_run(struct payout_search *search)
{
    rows_clear(&search->runs[0]);
    search->run_count--;
    memmove(search->runs, search->runs + 1, search->run_count * sizeof *search->runs);
}

static struct payout_rows join_runs(const struct payout_search *search)
{
    struct payout_rows block = {.line = search->runs[0].line, .sums = sums_of_block(search)};
    for (size_t i = 0; i < search->run_count; i++) {
        const struct payout_rows *run = &search->runs[i];
        for (size_t j = 0; j < run->pairs.count; j += 2)
            add_pair(&block, &run->pairs.items[j], &run->pairs.items[j + 1]);
        if (run->fault)
            note_fault(&block, run->fault_at, run->fault);
    }
    return block;
}

static void end_block(struct payout_search *search)
{
    if (search->result != TABLE_FAULTY && block_is_table(search)) {
        struct payout_rows block = join_runs(search);
        take_table(search, &block);
        rows_clear(&block);
    }
    while (search->run_count > 0)
        drop_first_run(search);
}

static void end_run(struct payout_search *search)
{
    const unsigned sums = search->run.sums;
    if (sums == 0) {
        rows_clear(&search->run);
        return;
    }
    const bool follows_table = sums & sums_of_block(search) && block_is_table(search);
    if (follows_table || search->lines_since_block > MAX_LINES_BETWEEN_RUNS)
        end_block(search);
    /* Numbers just above a table, such as a sample, can look like its first rows. */
    while (sums & sums_of_block(search))
        drop_first_run(search);
    search->runs[search->run_count++] = search->run;
    search->run = (struct payout_rows){0};
    search->lines_since_block = 0;
}

static void search_text(struct payout_search *search, const struct text *text)
{
    struct row_reader reader = {text->all, NOWHERE};
    for (struct span line; take_line(&reader, &line);) {
        if (search->run.line == 0)
            search->run.line = reader.at.line;
        const bool is_empty = is_empty_row(line);
        const bool may_be_row = !is_empty && !line_is_comment(line, &text->syntax);
        if (may_be_row && search->read_row(&reader, line, &search->run))
            continue;
        end_run(search);
        search->lines_since_block += !is_empty;
    }
    end_run(search);
    end_block(search);
}

/* A table can look like a faulty one in the other layout, so the better result counts. */
static const struct payout_search *better_of(const struct payout_search *a,
                                             const struct payout_search *b)
{
    if (a->result == TABLE_FOUND)
        return a;
    if (b->result == TABLE_FOUND)
        return b;
    return b->sums > a->sums ? b : a;
}

/* Takes from TEXT the run of bytes that pass a TEST. */
static struct span take_while(struct span *text, bool (*test)(char c))
{
    struct span run = {text->data, 0};
    while (run.len < text->len && test(run.data[run.len]))
        run.len++;
    *text = span_skip(*text, run.len);
    return run;
}

/* Whether TEXT has enough different sums, or numbers in words. Most files need no search. */
static bool may_have_a_table(struct span text)
{
    unsigned sums = 0;
    size_t words = 0;
    while (text.len > 0) {
        uint64_t sum = 0;
        if (is_letter(text.data[0]))
            words += words_include(take_while(&text, is_letter));
        else if (!is_digit(text.data[0]))
            text = span_skip(text, 1);
        else if (span_to_number(take_while(&text, is_digit), PAYOUT_MAX_SUM, &sum))
            sums |= 1U << sum;
    }
    return (size_t)__builtin_popcount(sums >> PAYOUT_MIN_SUM) + words >= FEWEST_SUMS;
}

enum table_search payouts_find(const struct text *text, void *values, size_t *line,
                               struct diag *diag)
{
    if (!may_have_a_table(text->all))
        return TABLE_ABSENT;
    struct payout_search down = {.read_row = read_down};
    struct payout_search across = {.read_row = read_across};
    search_text(&down, text);
    search_text(&across, text);
    const bool has_both = down.result == TABLE_FOUND && across.result == TABLE_FOUND;
    if (has_both && !check_same(&down.payouts, down.line, &across.payouts, across.line, diag))
        return TABLE_FAULTY;
    const struct payout_search *best = better_of(&down, &across);
    if (best->result == TABLE_FAULTY)
        diag_set(diag, best->diag.at, "%s", best->diag.text);
    memcpy(values, &best->payouts, sizeof best->payouts);
    *line = best->line;
    return best->result;
}
