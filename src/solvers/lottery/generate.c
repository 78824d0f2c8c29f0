/*
 * Making tickets.
 *
 * The suite has a ticket for each sum; then one for each cell with the 0 there, on the line and
 * unscratched; then one for each cell with the 0 there and scratched. Each ticket's moves are laid
 * down first, and its digits are then shuffled until they show up as many mistakes as the payout
 * table lets them.
 */
#include "solvers/lottery/lottery.h"

#include "base/random.h"
#include "solvers/lottery/ticket.h"

enum {
    FIRST_ZERO_ON_LINE = PAYOUT_SUMS,
    FIRST_ZERO_SCRATCHED = FIRST_ZERO_ON_LINE + CELLS,
    /* The rarest thing worth asking for comes about once in a few hundred shuffles. */
    SHUFFLES = 20000,
};

_Static_assert(FIRST_ZERO_SCRATCHED + CELLS == LOTTERY_SUITE_SIZE, "the parts make up the suite");

/* What one ticket of the suite is for. 0 means any. */
struct goal {
    unsigned sum;
    unsigned zero_digit;
    bool zero_on_line;
    bool zero_scratched;
};

static void shuffle_digits(struct ticket *ticket, struct random *random)
{
    random_order(random, ticket->digits, CELLS);
    for (size_t cell = 0; cell < CELLS; cell++)
        ticket->digits[cell]++;
}

static void pick_scratches(struct ticket *ticket, struct random *random)
{
    unsigned cells[CELLS];
    random_order(random, cells, CELLS);
    memcpy(ticket->scratches, cells, sizeof ticket->scratches);
}

/* Which of the six orders the scratches are in, from 0 for grid order to 5. */
static unsigned order_of(const unsigned scratches[SCRATCHES])
{
    const unsigned smaller =
        (scratches[1] < scratches[0]) + (unsigned)(scratches[2] < scratches[0]);
    return 2 * smaller + (scratches[2] < scratches[1]);
}

static bool scratches_suit(const struct ticket *ticket, const struct goal *goal, unsigned order)
{
    const unsigned scratched = ticket_scratched_cells(ticket);
    const unsigned unseen = line_cells(ticket->direction) & ~scratched & ~(1U << ticket->shown);
    return order_of(ticket->scratches) == order && unseen != 0 &&
           (scratched >> ticket->shown & 1) == goal->zero_scratched;
}

static struct goal plan(struct ticket *ticket, uint64_t seed, unsigned index, struct random *random)
{
    /* These two orders are the same for the whole suite, so that each item gets its turn. */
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
        goal.zero_scratched = index >= FIRST_ZERO_SCRATCHED;
        goal.zero_on_line = !goal.zero_scratched;
        ticket->shown = (index - FIRST_ZERO_ON_LINE) % CELLS;
        goal.zero_digit = digits[(ticket->shown + goal.zero_scratched) % CELLS] + 1;
    }
    while (goal.zero_on_line && !(line_cells(ticket->direction) >> ticket->shown & 1))
        ticket->direction = random_below(random, DIRECTIONS);
    do
        pick_scratches(ticket, random);
    while (!scratches_suit(ticket, &goal, index % 6));
    return goal;
}

/* Whether a program that takes SUM for the line's would still print the right payout. */
static unsigned gets_away(const struct ticket *ticket, unsigned sum)
{
    return payouts_for_sum(&ticket->payouts, sum) ==
           payouts_for_sum(&ticket->payouts, ticket_line_sum(ticket));
}

/* A weighted count of the wrong sums that these digits would let pass. */
static unsigned blind_spots(const struct ticket *ticket, const struct goal *goal)
{
    const unsigned line = line_cells(ticket->direction);
    const unsigned scratched = ticket_scratched_cells(ticket);
    const unsigned shown = 1U << ticket->shown;
    unsigned spots = gets_away(ticket, ticket_sum(ticket, scratched)) +
                     gets_away(ticket, ticket_sum(ticket, line & scratched)) +
                     gets_away(ticket, ticket_sum(ticket, line & (scratched | shown)));
    for (unsigned other = 0; other < DIRECTIONS; other++)
        if (other != ticket->direction)
            spots += 4 * gets_away(ticket, ticket_sum(ticket, line_cells(other)));
    for (unsigned digit = 0; goal->zero_on_line && digit <= CELLS; digit++)
        if (digit != goal->zero_digit)
            spots += (digit == 0 ? 512 : 32) *
                     gets_away(ticket, ticket_sum(ticket, line & ~shown) + digit);
    return spots;
}

static void choose_digits(struct ticket *ticket, const struct goal *goal, struct random *random)
{
    struct ticket trial = *ticket;
    unsigned fewest = UINT32_MAX;
    for (unsigned i = 0; fewest > 0 && (i < SHUFFLES || fewest == UINT32_MAX); i++) {
        shuffle_digits(&trial, random);
        if (goal->sum ? ticket_line_sum(&trial) != goal->sum
                      : trial.digits[trial.shown] != goal->zero_digit)
            continue;
        const unsigned spots = blind_spots(&trial, goal);
        if (spots < fewest) {
            fewest = spots;
            *ticket = trial;
        }
    }
}

struct puzzle *lottery_generate(const struct rules *rules, uint64_t seed, uint64_t index)
{
    struct random random = random_stream(seed, index);
    struct ticket *ticket = ticket_new(rules);
    if (index < LOTTERY_SUITE_SIZE) {
        const struct goal goal = plan(ticket, seed, (unsigned)index, &random);
        choose_digits(ticket, &goal, &random);
    } else {
        shuffle_digits(ticket, &random);
        pick_scratches(ticket, &random);
        ticket->shown = random_below(&random, CELLS);
        ticket->direction = random_below(&random, DIRECTIONS);
    }
    return &ticket->puzzle;
}
