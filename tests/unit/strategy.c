/* Best play against published values, and against a plain search on random tables. */
#include "unit.h"

#include "solvers/lottery/advise.h"

#include <sys/param.h>

static const int line_cells_by_hand[DIRECTIONS][SIDE] = {
    {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

static bool is_showing(const unsigned digits[CELLS], unsigned digit)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (digits[cell] == digit)
            return true;
    return false;
}

/* What a line pays over every way to fill the HIDDEN cells of the ticket. */
static uint64_t line_total(const struct payouts *payouts, unsigned digits[CELLS], int direction,
                           unsigned hidden)
{
    const int *cells = line_cells_by_hand[direction];
    for (int i = 0; i < SIDE; i++) {
        if (digits[cells[i]] != 0)
            continue;
        uint64_t total = 0;
        for (unsigned digit = 1; digit <= CELLS; digit++) {
            if (!is_showing(digits, digit)) {
                digits[cells[i]] = digit;
                total += line_total(payouts, digits, direction, hidden - 1);
                digits[cells[i]] = 0;
            }
        }
        return total;
    }
    uint64_t total = payouts->pays[digits[cells[0]] + digits[cells[1]] + digits[cells[2]] - 6];
    for (; hidden > 1; hidden--)
        total *= hidden;
    return total;
}

static uint64_t move_total(const struct payouts *payouts, unsigned digits[CELLS], int move,
                           unsigned showing)
{
    if (showing == 4)
        return move < DIRECTIONS ? line_total(payouts, digits, move, 5) : 0;
    uint64_t total = 0;
    for (unsigned digit = 1; digits[move] == 0 && digit <= CELLS; digit++) {
        if (is_showing(digits, digit))
            continue;
        digits[move] = digit;
        uint64_t best = 0;
        for (int next = 0; next < CELLS; next++) {
            const uint64_t value = move_total(payouts, digits, next, showing + 1);
            best = MAX(best, value);
        }
        total += best;
        digits[move] = 0;
    }
    return total;
}

TEST(every_move_is_rated_as_a_plain_search_rates_it)
{
    static const uint64_t largest[] = {2, 10000, PAYOUT_MAX};
    struct random random = {4};
    for (unsigned round = 0; round < 120; round++) {
        struct payouts payouts;
        for (size_t i = 0; i < PAYOUT_SUMS; i++)
            payouts.pays[i] = random_next(&random) % (largest[round % 3] + 1);
        const unsigned showing = round < 3 ? 1 : round < 21 ? 2 : 3 + round % 2;
        unsigned cells[CELLS];
        unsigned values[CELLS];
        unsigned digits[CELLS] = {0};
        random_order(&random, cells, CELLS);
        random_order(&random, values, CELLS);
        for (unsigned i = 0; i < showing; i++)
            digits[cells[i]] = values[i] + 1;
        const struct rating rating = strategy_rate(&payouts, digits);
        for (int move = 0; move < CELLS; move++)
            assert_int_equal(rating.totals[move], move_total(&payouts, digits, move, showing));
    }
}

TEST(a_ticket_is_worth_the_known_fractions)
{
    struct payouts payouts = *payouts_of(shipped_table(&lottery_solver, "classic"));
    uint64_t total = 0;
    uint64_t count = 0;
    strategy_ticket_value(&payouts, &total, &count);
    assert_int_equal(total * 272160, count * 404153207);
    payouts.pays[13 - PAYOUT_MIN_SUM] = 6868;
    strategy_ticket_value(&payouts, &total, &count);
    assert_int_equal(total * 272160, count * 737198011);
}

TEST(the_largest_payouts_do_not_overflow)
{
    struct payouts payouts;
    for (size_t i = 0; i < PAYOUT_SUMS; i++)
        payouts.pays[i] = PAYOUT_MAX;
    uint64_t total = 0;
    uint64_t count = 0;
    strategy_ticket_value(&payouts, &total, &count);
    assert_int_equal(total / count, PAYOUT_MAX);
    assert_int_equal(total % count, 0);
}

RUN_TESTS(cmocka_unit_test(every_move_is_rated_as_a_plain_search_rates_it),
          cmocka_unit_test(a_ticket_is_worth_the_known_fractions),
          cmocka_unit_test(the_largest_payouts_do_not_overflow))
