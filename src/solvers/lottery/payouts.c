/* The payout table: showing and comparing it, and its YAML. */
#include "solvers/lottery/payouts.h"

#include "solvers/lottery/advise.h"
#include "solvers/lottery/find_payouts.h"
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

static const char *name_if_it_fits(const struct table *table, const char *otherwise)
{
    return utf8_width(span_of(table->name)) < COMPARED_WIDTH ? table->name : otherwise;
}

static void add_heading(const struct table *const tables[2], struct style style, struct buf *out)
{
    struct buf cell = {0};
    style_printf(style, TINT_STRONG, out, "  sum  chance");
    const char *const names[] = {name_if_it_fits(tables[0], "first"),
                                 name_if_it_fits(tables[1], "second"), "change"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        utf8_add_escaped(&cell, span_of(names[i]), NEWLINES_ESCAPED);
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
    .help = "Payout table: a name or a YAML file (default: the folder's, or classic)",
    .size = sizeof(struct payouts),
    .read = read_payouts,
    .show = payouts_show,
    .compare = payouts_compare,
    .write = write_payouts,
    .tabulate = tabulate_payouts,
    .find = payouts_find,
    .other_forms = "rows with the sums from 6 to 24 and their payouts",
};
