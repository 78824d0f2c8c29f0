/*
 * Generating tickets.
 *
 * The suite has a ticket for each sum, and then two for each cell with the 0 in that cell and on
 * the line. In those two the 0 stands for different digits, so no fixed guess is right in both.
 * Each ticket's moves are chosen first, and its digits are then shuffled until they catch as many
 * mistakes as the payout table allows. As in the statement, the 0 is never scratched.
 *
 * If a table pays the same for many sums, what such tickets catch depends on luck. So for those
 * tables every seed starts from the same suite, and only replaces each ticket with an equivalent
 * one.
 */
#include "solvers/lottery/lottery.h"

#include "base/random.h"
#include "solvers/lottery/ticket.h"

enum {
    FIRST_ZERO_ON_LINE = PAYOUT_SUMS,
    /* The rarest property that is needed appears once in a few hundred shuffles. */
    SHUFFLES = 20000,
    COMMON_SEED = 0,
};

_Static_assert(FIRST_ZERO_ON_LINE + 2 * CELLS == LOTTERY_SUITE_SIZE, "the parts make up the suite");

/* What one ticket of the suite must have. One member is set, and the other is 0. */
struct goal {
    unsigned sum;
    unsigned zero_digit; /* what the 0 stands for, on the line */
};

static void shuffle_digits(struct ticket *ticket, struct random *random)
{
    random_order(random, ticket->digits, CELLS);
    for (size_t cell = 0; cell < CELLS; cell++)
        ticket->digits[cell]++;
}

/* Picks three of the hidden cells. */
static void pick_scratches(struct ticket *ticket, struct random *random)
{
    unsigned hidden[CELLS - 1];
    random_order(random, hidden, CELLS - 1);
    for (size_t i = 0; i < SCRATCHES; i++)
        ticket->scratches[i] = hidden[i] + (hidden[i] >= ticket->shown);
}

/* Picks scratches that are in this ORDER, and that leave a cell of the line hidden. */
static void choose_scratches(struct ticket *ticket, unsigned order, struct random *random)
{
    const unsigned hidden_on_line = line_cells(ticket->direction) & ~(1U << ticket->shown);
    do
        pick_scratches(ticket, random);
    while (ticket_scratch_order(ticket) != order ||
           (hidden_on_line & ~ticket_scratched_cells(ticket)) == 0);
}

static struct goal plan(struct ticket *ticket, uint64_t seed, unsigned index, struct random *random)
{
    /* These two orders are the same for the whole suite, so that every item is used in turn. */
    struct random suite = {seed};
    unsigned directions[DIRECTIONS];
    unsigned digits[CELLS];
    random_order(&suite, directions, DIRECTIONS);
    random_order(&suite, digits, CELLS);

    struct goal goal = {0};
    ticket->direction = directions[index % DIRECTIONS];
    if (index < FIRST_ZERO_ON_LINE) {
        goal.sum = PAYOUT_MIN_SUM + index;
        ticket->shown = random_below(random, CELLS);
    } else {
        ticket->shown = (index - FIRST_ZERO_ON_LINE) % CELLS;
        goal.zero_digit = digits[ticket->shown] + 1;
        /*
         * The second ticket uses an adjacent digit, which even a table of odd and even sums
         * detects.
         */
        if (index >= FIRST_ZERO_ON_LINE + CELLS)
            goal.zero_digit = goal.zero_digit < CELLS ? goal.zero_digit + 1 : CELLS - 1;
    }
    while (goal.zero_digit && !ticket_has_zero_on_line(ticket))
        ticket->direction = random_below(random, DIRECTIONS);
    choose_scratches(ticket, index % SCRATCH_ORDERS, random);
    return goal;
}

/* Whether a program that wrongly gets SUM for the line would still print the right payout. */
static unsigned goes_unnoticed(const struct ticket *ticket, unsigned sum)
{
    return payouts_for_sum(&ticket->payouts, sum) ==
           payouts_for_sum(&ticket->payouts, ticket_line_sum(ticket));
}

/* The wrong sums that a ticket would not catch, with one bit for each. */
struct blind_spots {
    unsigned parts;  /* of some other cells */
    unsigned lines;  /* of each other line */
    unsigned digits; /* with each other digit for the 0 */
};

static struct blind_spots blind_spots(const struct ticket *ticket, const struct goal *goal)
{
    const unsigned line = line_cells(ticket->direction);
    const unsigned scratched = ticket_scratched_cells(ticket);
    const unsigned shown = 1U << ticket->shown;
    const unsigned parts[] = {scratched, line & scratched, line & (scratched | shown),
                              line << SIDE};
    struct blind_spots spots = {0};
    for (unsigned i = 0; i < COUNT_OF(parts); i++)
        spots.parts |= goes_unnoticed(ticket, ticket_sum(ticket, parts[i])) << i;
    for (unsigned other = 0; other < DIRECTIONS; other++)
        if (other != ticket->direction)
            spots.lines |= goes_unnoticed(ticket, ticket_sum(ticket, line_cells(other))) << other;
    for (unsigned digit = 0; goal->zero_digit && digit <= CELLS; digit++)
        if (digit != goal->zero_digit)
            spots.digits |= goes_unnoticed(ticket, ticket_sum(ticket, line & ~shown) + digit)
                            << digit;
    return spots;
}

/* Each kind outweighs all of the next kind. Leaving the 0 as 0 is the most important to catch. */
static int weigh(struct blind_spots spots)
{
    return (spots.digits & 1 ? 512 : 0) + 40 * __builtin_popcount(spots.digits) +
           5 * __builtin_popcount(spots.lines) + __builtin_popcount(spots.parts);
}

static void choose_digits(struct ticket *ticket, const struct goal *goal, struct random *random)
{
    struct ticket trial = *ticket;
    int least = INT_MAX;
    for (unsigned i = 0; least > 0 && (i < SHUFFLES || least == INT_MAX); i++) {
        shuffle_digits(&trial, random);
        if (goal->sum ? ticket_line_sum(&trial) != goal->sum
                      : trial.digits[trial.shown] != goal->zero_digit)
            continue;
        const int weight = weigh(blind_spots(&trial, goal));
        if (weight < least) {
            least = weight;
            *ticket = trial;
        }
    }
}

/* Replaces TICKET, if possible, with a different one that catches exactly the same mistakes. */
static void replace_with_equivalent(struct ticket *ticket, const struct goal *goal,
                                    struct random *random)
{
    const struct blind_spots spots = blind_spots(ticket, goal);
    struct ticket trial = *ticket;
    for (unsigned i = 0; i < SHUFFLES; i++) {
        shuffle_digits(&trial, random);
        if (ticket_line_sum(&trial) != ticket_line_sum(ticket) ||
            trial.digits[trial.shown] != ticket->digits[ticket->shown])
            continue;
        choose_scratches(&trial, ticket_scratch_order(ticket), random);
        const struct blind_spots found = blind_spots(&trial, goal);
        if (found.parts == spots.parts && found.lines == spots.lines) {
            *ticket = trial;
            return;
        }
    }
}

/* Whether three sums pay the same, or two adjacent ones do. Sum 5 counts as paying 0. */
static bool pays_many_alike(const struct payouts *payouts)
{
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++) {
        const uint64_t payout = payouts_for_sum(payouts, sum);
        unsigned alike = 0;
        for (unsigned lower = PAYOUT_MIN_SUM - 1; lower < sum; lower++)
            alike += payouts_for_sum(payouts, lower) == payout;
        if (alike > 1 || payouts_for_sum(payouts, sum - 1) == payout)
            return true;
    }
    return false;
}

static struct goal build(struct ticket *ticket, uint64_t seed, unsigned index)
{
    struct random random = random_stream(seed, index);
    const struct goal goal = plan(ticket, seed, index, &random);
    choose_digits(ticket, &goal, &random);
    return goal;
}

struct puzzle *lottery_generate(const struct rules *rules, uint64_t seed, uint64_t index)
{
    struct random random = random_stream(seed, index);
    struct ticket *ticket = ticket_new(rules);
    if (index >= LOTTERY_SUITE_SIZE) {
        shuffle_digits(ticket, &random);
        ticket->shown = random_below(&random, CELLS);
        pick_scratches(ticket, &random);
        ticket->direction = random_below(&random, DIRECTIONS);
    } else if (pays_many_alike(&ticket->payouts)) {
        const struct goal goal = build(ticket, COMMON_SEED, (unsigned)index);
        replace_with_equivalent(ticket, &goal, &random);
    } else {
        build(ticket, seed, (unsigned)index);
    }
    return &ticket->puzzle;
}
