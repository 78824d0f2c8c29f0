/* What a payout table means: its bars, its chances and the value of a ticket. */
#include "solvers/lottery/payouts.h"

#include "solvers/lottery/strategy.h"

#include <sys/param.h>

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
        buf_clear(&cell);
        style_add_decimal(&cell, 100 * triples_with_sum(sum), DIGIT_TRIPLES, 2);
        buf_printf(out, "  %3u  %5s%%  ", sum, buf_string(&cell));
        buf_clear(&cell);
        add_payout(payouts_for_sum(payouts, sum), &cell);
        buf_printf(out, "%*s  ", width, buf_string(&cell));
        style_add_bar(style, payouts_for_sum(payouts, sum), most, BAR_WIDTH, out);
        style_end_line(out);
    }
    buf_free(&cell);
}

void payouts_show(const struct table *table, struct style style, struct buf *out)
{
    const struct payouts *payouts = payouts_of(table);
    add_bars(payouts, style, out);

    uint64_t total = 0;
    uint64_t count = DIGIT_TRIPLES;
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        total += triples_with_sum(sum) * payouts_for_sum(payouts, sum);
    buf_add_string(out, "\nThe chances are for a line picked blind, which is worth ");
    style_add_decimal(out, total, count, 2);

    strategy_ticket_value(payouts, &total, &count);
    buf_add_string(out, ".\nUnder best play, a ticket is worth ");
    style_add_decimal(out, total, count, 2);
    buf_add_string(out, ".\n");
}
