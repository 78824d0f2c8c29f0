/*
 * Payouts from a spreadsheet or a statement, which sets them out in one of two ways:
 *
 *     Sum  Coins   Sum  Coins           sum   6      7   8
 *     6    10,000  16   72              pays  10000  36  720
 *     down, in pairs of columns         across, in pairs of rows
 *
 * Either becomes the map that a YAML file would have, and is checked as that is. Every sum must
 * appear once, so a row that is wrongly taken for a title, or a cell out of place, is an error.
 */
#include "solvers/lottery/payouts.h"

#include "tables/cells.h"

static bool is_sum(const struct node *cell)
{
    uint64_t sum = 0;
    return cell_is_number(cell, PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, &sum);
}

static bool is_label(const struct node *cell)
{
    return !strpbrk(cell->text, "0123456789");
}

unsigned payouts_recognise(const struct text *text, const struct node *rows)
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

/* A title may start with a number too, but then it is no sum, and stands alone or among words. */
static bool is_row_of_pairs(const struct node *row)
{
    if (!span_is_digits(span_of(row->items[0].text)))
        return false;
    return is_sum(&row->items[0]) || (row->count > 1 && !is_label(&row->items[1]));
}

static bool read_down(const struct node *rows, struct node *map, struct diag *diag)
{
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        for (size_t i = 0; is_row_of_pairs(row) && i < row->count; i += 2) {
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

/* "Week 7" is a title, but a page may be pasted with each cell on a line of its own. */
static bool is_row_of_sums(const struct node *row)
{
    const size_t labels = count_labels(row);
    if (labels == row->count || !is_sum(&row->items[labels]))
        return false;
    return row->count == 1 || (labels + 1 < row->count && !is_label(&row->items[labels + 1]));
}

/* Empty cells are dropped, so only their columns show that a payout is not below its sum. */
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
           diag_fail(diag, payouts->at, "found %zu payouts, wanted %zu: one below each sum", found,
                     count);
}

/* Such as last year's payouts, or the chances. There is no telling which row is meant. */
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
            return diag_fail(
                diag, row->at,
                "found a second row of numbers below the sums, wanted only the payouts");
        }
    }
    return true;
}

/* Whether most of the sums follow the one before them, in a row or alone on every other line. */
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
    ok = ok && payouts_type.read(map, payouts, diag);
    node_free(map);
    return ok;
}

bool payouts_convert(const struct text *text, const struct node *rows, void *values,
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
