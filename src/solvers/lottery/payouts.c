/* The payout table: showing and comparing it, converting it from other formats, and its YAML. */
#include "solvers/lottery/payouts.h"

#include "solvers/lottery/advise.h"
#include "tables/convert.h"
#include "tables/yaml.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <sys/param.h>

/* What a payout table means: its bars, its chances, the value of a ticket, and how two differ. */

enum { BAR_WIDTH = 44, DIGIT_TRIPLES = 9 * 8 * 7 / 6 };

static uint64_t triples_with_sum(unsigned sum)
{
    uint64_t count = 0;
    for (unsigned a = 1; a <= CELLS; a++)
        for (unsigned b = a + 1; b <= CELLS; b++)
            count += sum > a + 2 * b && sum <= a + b + CELLS;
    return count;
}

static void add_payout(uint64_t payout, struct buf *out)
{
    struct buf digits = {0};
    buf_add_number(&digits, payout);
    buf_add_grouped(out, buf_span(&digits), ',');
    buf_free(&digits);
}

static void add_sum_and_chance(unsigned sum, struct buf *out)
{
    struct buf chance = {0};
    style_add_decimal(&chance, 100 * triples_with_sum(sum), DIGIT_TRIPLES, 2);
    buf_printf(out, "  %3u  %5s%%", sum, buf_string(&chance));
    buf_free(&chance);
}

static void add_bars(const struct payouts *payouts, struct style style, struct buf *out)
{
    uint64_t most = 0;
    for (size_t i = 0; i < PAYOUT_SUMS; i++)
        most = MAX(most, payouts->pays[i]);
    struct buf cell = {0};
    add_payout(most, &cell);
    const int width = MAX((int)cell.len, 4);
    style_printf(style, TINT_STRONG, out, "  sum  chance  %*s", width, "pays");
    buf_add_char(out, '\n');
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++) {
        add_sum_and_chance(sum, out);
        buf_clear(&cell);
        add_payout(payouts_for_sum(payouts, sum), &cell);
        buf_printf(out, "  %*s  ", width, buf_string(&cell));
        style_add_bar(style, payouts_for_sum(payouts, sum), most, BAR_WIDTH, out);
        style_end_line(out);
    }
    buf_free(&cell);
}

static void add_blind_value(const struct payouts *payouts, struct buf *out)
{
    uint64_t total = 0;
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        total += triples_with_sum(sum) * payouts_for_sum(payouts, sum);
    style_add_decimal(out, total, DIGIT_TRIPLES, 2);
}

static void add_best_value(const struct payouts *payouts, struct buf *out)
{
    uint64_t total = 0;
    uint64_t count = 0;
    strategy_ticket_value(payouts, &total, &count);
    style_add_decimal(out, total, count, 2);
}

static void payouts_show(const struct table *table, struct style style, struct buf *out)
{
    const struct payouts *payouts = payouts_of(table);
    add_bars(payouts, style, out);
    buf_add_string(out, "\nThe chances are for a line picked at random, which is worth ");
    add_blind_value(payouts, out);
    buf_add_string(out, ".\nUnder best play, a ticket is worth ");
    add_best_value(payouts, out);
    buf_add_string(out, ".\n");
}

enum { COMPARED_WIDTH = 16 }; /* a larger payout only pushes its row to the right */

/* Adds CELL as a column of a comparison, and frees it. */
static void add_column(struct buf *cell, enum tint tint, struct style style, struct buf *out)
{
    const size_t width = utf8_width(buf_span(cell));
    buf_repeat(out, " ", width < COMPARED_WIDTH ? COMPARED_WIDTH - width : 1);
    style_printf(style, tint, out, "%s", buf_string(cell));
    buf_free(cell);
}

static void add_difference(unsigned sum, const uint64_t pays[2], struct style style,
                           struct buf *out)
{
    struct buf cell = {0};
    add_sum_and_chance(sum, out);
    for (size_t i = 0; i < 2; i++) {
        add_payout(pays[i], &cell);
        add_column(&cell, TINT_NONE, style, out);
    }
    buf_add_char(&cell, pays[1] > pays[0] ? '+' : '-');
    add_payout(MAX(pays[0], pays[1]) - MIN(pays[0], pays[1]), &cell);
    add_column(&cell, pays[1] > pays[0] ? TINT_GOOD : TINT_BAD, style, out);
    buf_add_char(out, '\n');
}

static void add_values(const char *label, void (*add)(const struct payouts *, struct buf *),
                       const struct table *const tables[2], struct buf *out)
{
    buf_printf(out, "  %-11s", label);
    for (size_t i = 0; i < 2; i++) {
        struct buf cell = {0};
        add(payouts_of(tables[i]), &cell);
        add_column(&cell, TINT_NONE, (struct style){0}, out);
    }
    buf_add_char(out, '\n');
}

static void add_heading(const struct table *const tables[2], struct style style, struct buf *out)
{
    struct buf cell = {0};
    style_printf(style, TINT_STRONG, out, "  sum  chance");
    for (size_t i = 0; i < 3; i++) {
        const char *name = i < 2 ? tables[i]->name : "change";
        const bool fits = utf8_width(span_of(name)) < COMPARED_WIDTH;
        utf8_add_escaped(&cell,
                         span_of(fits     ? name
                                 : i == 0 ? "first"
                                          : "second"),
                         NEWLINES_ESCAPED);
        add_column(&cell, TINT_STRONG, style, out);
    }
    buf_add_char(out, '\n');
}

static void payouts_compare(const struct table *a, const struct table *b, struct style style,
                            struct buf *out)
{
    const struct table *const tables[] = {a, b};
    size_t count = 0;
    if (!table_equal(a, b))
        add_heading(tables, style, out);
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++) {
        const uint64_t pays[] = {payouts_for_sum(payouts_of(a), sum),
                                 payouts_for_sum(payouts_of(b), sum)};
        if (pays[0] != pays[1]) {
            add_difference(sum, pays, style, out);
            count++;
        }
    }
    if (count > 0)
        buf_printf(out, "\nThey differ in %zu of the %d sums. ", count, PAYOUT_SUMS);
    buf_add_string(out, "The value of a ticket, by strategy:\n");
    add_values("blind play", add_blind_value, tables, out);
    add_values("best play", add_best_value, tables, out);
}

/*
 * A spreadsheet or a statement lays out the payouts in one of two ways:
 *
 *     Sum  Coins   Sum  Coins        sum   6      7   8
 *     6    10,000  16   72           pays  10000  36  720
 *     down, in pairs of columns      across, in pairs of rows
 *
 * Either is turned into the map that a YAML file would have, and is checked in the same way. Every
 * sum must appear once, so a row that is mistaken for a title, or a misplaced cell, is an error.
 */

static bool is_sum(const struct node *cell)
{
    uint64_t sum = 0;
    return cell_is_number(cell, PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, &sum);
}

static bool is_label(const struct node *cell)
{
    return !strpbrk(cell->text, "0123456789");
}

static unsigned payouts_recognise(const struct text *text, const struct node *rows)
{
    (void)text;
    unsigned seen = 0;
    uint64_t sum = 0;
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++)
        for (size_t i = 0; i < row->count; i++)
            if (cell_is_number(&row->items[i], PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, &sum))
                seen |= 1U << sum;
    return 100 * (unsigned)__builtin_popcount(seen) / PAYOUT_SUMS;
}

static void add_pair(struct node *map, const struct node *sum, const struct node *payout)
{
    node_add(map, NODE_SCALAR, sum->at, span_of(sum->text));
    node_add(map, NODE_SCALAR, payout->at, span_of(payout->text));
}

/* A title can start with a number too, but that is not a sum, and is alone or followed by words. */
static bool is_row_of_pairs(const struct node *row)
{
    if (!span_is_digits(span_of(row->items[0].text)))
        return false;
    return is_sum(&row->items[0]) || (row->count > 1 && !is_label(&row->items[1]));
}

/* "1 in 84" is a note, but "1O" is more likely a mistyped number. */
static bool is_note(const struct node *cell)
{
    return line_opens_with_prose(span_of(cell->text)) || is_label(cell) ||
           strchr(cell->text, '%') || span_contains_nocase(span_of(cell->text), " in ");
}

static bool read_down(const struct node *rows, struct node *map, struct diag *diag)
{
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        for (size_t i = 0; is_row_of_pairs(row) && i < row->count; i += 2) {
            /*
             * Words after a payout are a note. Where spaces separate, it takes the rest of the row.
             */
            for (; i > 0 && i < row->count && is_note(&row->items[i]); i++)
                i = row->items[i].at.column == 0 ? row->count - 1 : i;
            if (i == row->count)
                break;
            const struct node *cell = &row->items[i];
            if (i + 1 < row->count)
                add_pair(map, cell, cell + 1);
            else if (is_sum(cell))
                return diag_fail(diag, cell->at, "found no payout for sum %s", cell->text);
            else
                return node_fail(cell,
                                 "only sums, each with its payout (a payout with a separator in "
                                 "it needs quotes)",
                                 diag);
        }
    }
    return true;
}

/* The number of cells that ROW has before its first number. */
static size_t count_labels(const struct node *row)
{
    size_t count = 0;
    while (count < row->count && is_label(&row->items[count]))
        count++;
    return count;
}

/* "Week 7" is a title, but a lone sum is a row: a page can be pasted with one cell per line. */
static bool is_row_of_sums(const struct node *row)
{
    const size_t labels = count_labels(row);
    if (labels == row->count || !is_sum(&row->items[labels]))
        return false;
    return row->count == 1 || (labels + 1 < row->count && !is_label(&row->items[labels + 1]));
}

/* Empty cells have been dropped, so only the column numbers show a payout that is out of place. */
static bool read_pair_of_rows(const struct node *sums, const struct node *payouts, struct node *map,
                              struct diag *diag)
{
    const struct node *sum = &sums->items[count_labels(sums)];
    const struct node *payout = &payouts->items[count_labels(payouts)];
    const size_t count = sums->count - count_labels(sums);
    const size_t found = payouts->count - count_labels(payouts);
    for (size_t i = 0; i < count && i < found; i++) {
        if (payout->at.column > 0 && sum->at.column > 0 &&
            payout[i].at.column - payout->at.column > sum[i].at.column - sum->at.column)
            return diag_fail(diag, payouts->at, "found no payout below sum %s", sum[i].text);
        add_pair(map, &sum[i], &payout[i]);
    }
    return found == count ||
           diag_fail(diag, payouts->at, "found %zu payouts below %zu sums; each sum needs one",
                     found, count);
}

/* Detects a third row, such as last year's payouts, which would make the table ambiguous. */
static bool is_another_row_of_numbers(const struct node *row, const struct node *sums)
{
    const size_t count = row->count - count_labels(row);
    return count > 2 && count == sums->count - count_labels(sums);
}

static bool read_across(const struct node *rows, struct node *map, struct diag *diag)
{
    const struct node *sums = NULL;
    for (size_t y = 0; y < rows->count; y++) {
        const struct node *row = &rows->items[y];
        if (is_row_of_sums(row)) {
            sums = row;
            if (++y == rows->count)
                return diag_fail(diag, row->at, "found sums with no row of payouts below them");
            if (!read_pair_of_rows(sums, row + 1, map, diag))
                return false;
        } else if (sums && is_another_row_of_numbers(row, sums)) {
            return diag_fail(diag, row->at,
                             "found a second row of numbers below the sums; keep only the payouts");
        }
    }
    return true;
}

/* Whether most sums come directly after another sum, or are alone on their lines. */
static bool seems_across(const struct node *rows)
{
    size_t count = 0;
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        count += row->count == 1 && is_sum(&row->items[0]);
        for (size_t i = 2; i < row->count; i++)
            count +=
                is_sum(&row->items[i - 2]) && is_sum(&row->items[i - 1]) && is_sum(&row->items[i]);
    }
    return count > PAYOUT_SUMS / 2;
}

static bool read_as(bool across, const struct node *rows, struct payouts *payouts,
                    struct diag *diag)
{
    struct node entry[] = {{.at = rows->at}, {.kind = NODE_MAP}};
    struct node *map = &entry[1];
    bool ok = across ? read_across(rows, map, diag) : read_down(rows, map, diag);
    if (map->count > 0)
        entry[0].at = map->items[0].at;
    ok = ok && payouts_type.read(map, false, payouts, diag);
    node_free(map);
    return ok;
}

static bool payouts_convert(const struct text *text, const struct node *rows, void *values,
                            struct diag *diag)
{
    (void)text;
    const bool across = seems_across(rows);
    struct payouts other;
    struct diag ignored;
    const bool likely_fits = read_as(across, rows, values, diag);
    if (!read_as(!across, rows, &other, &ignored))
        return likely_fits;
    if (likely_fits && memcmp(values, &other, sizeof other) != 0)
        return diag_fail(diag, rows->at, "the sums may run down or across; write one to a line");
    memcpy(values, &other, sizeof other);
    return true;
}

static bool read_payouts(const struct node *map, bool has_parent, void *table_values,
                         struct diag *diag)
{
    struct payouts *payouts = table_values;
    const struct numbered_keys keys = {"sum", PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, has_parent,
                                       .allows_ranges = true};
    const struct node *values[PAYOUT_SUMS];
    if (!fields_read_numbered(map, keys, values, diag))
        return false;
    /* Every value is checked, even a default that no sum uses. */
    for (size_t item = 1; item < map->count; item += 2) {
        uint64_t payout = 0;
        if (!field_number(&map->items[item], PAYOUT_MAX, &payout, diag))
            return false;
        for (size_t i = 0; i < PAYOUT_SUMS; i++)
            if (values[i] == &map->items[item])
                payouts->pays[i] = payout;
    }
    return true;
}

static void write_payouts(const void *values, struct buf *out)
{
    buf_add_string(out, "# sum: payout. Every sum from 6 to 24 appears once.\npayouts:\n");
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        buf_printf(out, "  %u: %" PRIu64 "\n", sum, payouts_for_sum(values, sum));
}

static void tabulate_payouts(const void *values, struct node *rows)
{
    cells_add_row(rows);
    cells_printf(rows, "sum");
    cells_printf(rows, "pays");
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++) {
        cells_add_row(rows);
        cells_printf(rows, "%u", sum);
        cells_printf(rows, "%" PRIu64, payouts_for_sum(values, sum));
    }
}

const struct table_type payouts_type = {
    .key = "payouts",
    .default_name = "classic",
    .help = "Payout table: a name or a YAML file (default: classic)",
    .size = sizeof(struct payouts),
    .read = read_payouts,
    .show = payouts_show,
    .compare = payouts_compare,
    .write = write_payouts,
    .tabulate = tabulate_payouts,
    .other_forms = "sums and payouts as CSV, tab-separated text or Markdown",
    .recognise = payouts_recognise,
    .convert = payouts_convert,
};
