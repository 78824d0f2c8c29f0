/* What a suite of tickets should have in it. */
#include "solvers/lottery/lottery.h"

#include "solvers/lottery/ticket.h"

static uint64_t pays(const struct ticket *ticket, unsigned cells)
{
    return payouts_for_sum(&ticket->payouts, ticket_sum(ticket, cells));
}

static bool has_sum(const struct puzzle *puzzle, unsigned item)
{
    return ticket_line_sum(as_ticket(puzzle)) == PAYOUT_MIN_SUM + item;
}

static bool has_direction(const struct puzzle *puzzle, unsigned direction)
{
    return as_ticket(puzzle)->direction == direction;
}

static bool singles_out_direction(const struct puzzle *puzzle, unsigned direction)
{
    const struct ticket *ticket = as_ticket(puzzle);
    if (ticket->direction != direction)
        return false;
    const uint64_t payout = pays(ticket, line_cells(direction));
    for (unsigned other = 0; other < DIRECTIONS; other++)
        if (other != direction && pays(ticket, line_cells(other)) == payout)
            return false;
    return true;
}

static bool has_zero_on_line(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    return ticket_has_zero_on_line(as_ticket(puzzle));
}

static bool zero_matters(const struct ticket *ticket)
{
    const unsigned line = line_cells(ticket->direction);
    return pays(ticket, line) != pays(ticket, line & ~(1U << ticket->shown));
}

static bool has_zero_in(const struct puzzle *puzzle, unsigned cell)
{
    const struct ticket *ticket = as_ticket(puzzle);
    return ticket->shown == cell && zero_matters(ticket);
}

static bool has_zero_for(const struct puzzle *puzzle, unsigned item)
{
    const struct ticket *ticket = as_ticket(puzzle);
    return ticket->digits[ticket->shown] == item + 1 && zero_matters(ticket);
}

static bool has_scratch_order(const struct puzzle *puzzle, unsigned order)
{
    return ticket_scratch_order(as_ticket(puzzle)) == order;
}

static const char *const cell_names[CELLS] = {
    "top-left", "top",         "top-right", "left",         "centre",
    "right",    "bottom-left", "bottom",    "bottom-right",
};

static const char *const order_names[SCRATCH_ORDERS] = {"abc", "acb", "bac", "bca", "cab", "cba"};

const struct feature lottery_features[] = {
    {.name = "sum",
     .phrase = "has sum *",
     .items = PAYOUT_SUMS,
     .first = PAYOUT_MIN_SUM,
     .shows = has_sum},
    {.name = "direction",
     .phrase = "has direction *",
     .items = DIRECTIONS,
     .first = 1,
     .shows = has_direction},
    {.name = "only-direction",
     .phrase = "has direction * with a payout that no other line gives",
     .items = DIRECTIONS,
     .first = 1,
     .narrows = true,
     .shows = singles_out_direction},
    {.name = "zero-on-line",
     .phrase = "has the 0 on the chosen line",
     .items = 1,
     .shows = has_zero_on_line},
    {.name = "zero-at",
     .phrase = "has a payout that depends on a 0 at the *",
     .items = CELLS,
     .labels = cell_names,
     .narrows = true,
     .shows = has_zero_in},
    {.name = "zero-for",
     .phrase = "has a payout that depends on a 0 that stands for *",
     .items = CELLS,
     .first = 1,
     .narrows = true,
     .shows = has_zero_for},
    {.name = "scratch-order",
     .phrase = "scratches in the order *, where abc is the grid's",
     .items = SCRATCH_ORDERS,
     .labels = order_names,
     .shows = has_scratch_order},
    {0},
};

const char *lottery_unwarned_fault(const struct puzzle *puzzle)
{
    return ticket_scratches_zero(as_ticket(puzzle)) ? "scratches the cell that already shows"
                                                    : NULL;
}
