/* What wrong lottery programs print, and the features that a suite of tickets should cover. */
#include "solvers/lottery/lottery.h"
#include "solvers/lottery/ticket.h"

#include <stdlib.h>

static bool zero_counts(const struct ticket *ticket)
{
    return ticket_has_zero_on_line(ticket) || ticket_scratches_zero(ticket);
}

/* Plays with DIGIT in place of the 0, as a program does that is wrong when the 0 is in CELL. */
static bool fill_zero(const struct puzzle *puzzle, unsigned cell, unsigned digit, struct buf *out)
{
    if (as_ticket(puzzle)->shown != cell || !zero_counts(as_ticket(puzzle)))
        return false;
    struct ticket ticket = *as_ticket(puzzle);
    ticket.digits[cell] = digit;
    ticket_play(&ticket, out);
    return true;
}

static bool zero_left(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return fill_zero(puzzle, variant, 0, out);
}

static bool zero_filled_wrongly(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return fill_zero(puzzle, variant / CELLS, variant % CELLS + 1, out);
}

static int by_cell(const void *a, const void *b)
{
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

static bool grid_order(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    struct ticket ticket = *as_ticket(puzzle);
    qsort(ticket.scratches, SCRATCHES, sizeof *ticket.scratches, by_cell);
    ticket_play(&ticket, out);
    return true;
}

static bool scratches_transposed(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    struct ticket ticket = *as_ticket(puzzle);
    for (size_t i = 0; i < SCRATCHES; i++)
        ticket.scratches[i] = ticket.scratches[i] % SIDE * SIDE + ticket.scratches[i] / SIDE;
    ticket_play(&ticket, out);
    return true;
}

/* The variants print the position counted from 0, counted from 1, or as a row and a column. */
static bool position_printed(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    for (size_t i = 0; i < SCRATCHES; i++) {
        const unsigned cell = ticket->scratches[i];
        if (variant == 2)
            add_digit(row_of(cell), ' ', out);
        add_digit(variant == 2 ? column_of(cell) : cell + variant, '\n', out);
    }
    ticket_add_payout(ticket, ticket_line_sum(ticket), out);
    return true;
}

/* Plays, but sums this set of CELLS instead of the line. */
static bool sum_cells(const struct ticket *ticket, unsigned cells, struct buf *out)
{
    ticket_add_scratches(ticket, out);
    ticket_add_payout(ticket, ticket_sum(ticket, cells), out);
    return true;
}

static bool column_as_row(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    return ticket->direction == SIDE + variant && sum_cells(ticket, line_cells(variant), out);
}

/* Three columns further on is the next row of a 3x3 array, or the zeros of a larger one. */
static bool column_off_by_three(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    return ticket->direction == SIDE + variant % SIDE &&
           sum_cells(ticket, variant < SIDE ? line_cells(ticket->direction) << SIDE : 0, out);
}

/* The variants sum all the scratches, those on the line, or those and the cell that showed. */
static bool only_scratched(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    const unsigned seen = ticket_scratched_cells(ticket) | (variant == 2 ? 1U << ticket->shown : 0);
    return sum_cells(ticket, variant == 0 ? seen : seen & line_cells(ticket->direction), out);
}

/* If the line has the sum that VARIANT gets wrong, adds the scratched digits and returns true. */
static bool hits_sum(const struct ticket *ticket, unsigned variant, struct buf *out)
{
    if (ticket_line_sum(ticket) != PAYOUT_MIN_SUM + variant % PAYOUT_SUMS)
        return false;
    ticket_add_scratches(ticket, out);
    return true;
}

static bool payout_left_out(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    if (!hits_sum(as_ticket(puzzle), variant, out))
        return false;
    buf_add_string(out, variant < PAYOUT_SUMS ? "0\n" : "");
    return true;
}

/* A payout is missing from an array, so each later sum gets the payout of the next. */
static bool payouts_shifted(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    const unsigned sum = ticket_line_sum(ticket);
    ticket_add_scratches(ticket, out);
    ticket_add_payout(ticket, sum + (sum >= PAYOUT_MIN_SUM + variant), out);
    return true;
}

enum {
    PAYOUT_PLACES = 13,
    FIRST_SWAP = 9 * PAYOUT_PLACES, /* the typos before it change one digit */
    DIGIT_DROPPED = FIRST_SWAP + PAYOUT_PLACES,
    ZERO_ADDED,
    TYPOS
};

static void change_digit(char *digit, unsigned by)
{
    *digit = (char)('0' + ((unsigned)(*digit - '0') + by) % 10);
}

/* Swaps a digit with the next; where that would change nothing, changes it instead. */
static void swap_digits(char *digit)
{
    const char first = digit[0];
    if (!is_digit(digit[1]) || digit[1] == first) {
        change_digit(digit, 1);
        return;
    }
    digit[0] = digit[1];
    digit[1] = first;
}

static bool payout_mistyped(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    if (!hits_sum(ticket, variant, out))
        return false;
    const unsigned typo = variant / PAYOUT_SUMS;
    const size_t start = out->len;
    buf_add_number(out, payouts_for_sum(&ticket->payouts, ticket_line_sum(ticket)));
    const size_t length = out->len - start;
    if (typo < FIRST_SWAP)
        change_digit(&out->data[start + typo / 9 % length], 1 + typo % 9);
    else if (typo < DIGIT_DROPPED)
        swap_digits(&out->data[start + (typo - FIRST_SWAP) % length]);
    else if (typo == DIGIT_DROPPED)
        buf_set_len(out, out->len - 1);
    else
        buf_add_char(out, '0');
    buf_add_char(out, '\n');
    return true;
}

static const struct feature one_sum = {
    .phrase = "for sum *", .items = PAYOUT_SUMS, .first = PAYOUT_MIN_SUM};

const struct mistake lottery_mistakes[] = {
    {.name = "zero-read-as-0",
     .program = "reads the 0 as 0",
     .hint = "the 0 cell was read as 0",
     .variants = CELLS,
     .output = zero_left},
    {.name = "scratches-in-grid-order",
     .program = "prints the scratches in grid order",
     .hint = "the scratches were printed in grid order, not as scratched",
     .variants = 1,
     .output = grid_order},
    {.name = "position-printed",
     .program = "prints a cell's position for its digit",
     .hint = "each cell's position was printed instead of its digit",
     .variants = 3,
     .output = position_printed},
    {.name = "row-for-column",
     .program = "sums a row for a column",
     .hint = "a row was summed for a column direction",
     .variants = SIDE,
     .output = column_as_row},
    {.name = "only-scratched-summed",
     .program = "sums only the scratched cells",
     .hint = "only the scratched cells were summed",
     .variants = 3,
     .output = only_scratched},
    {.name = "payout-left-out",
     .program = "leaves out a payout",
     .hint = "the payout for this sum is left out",
     .variants = 2 * PAYOUT_SUMS,
     .affects = &one_sum,
     .output = payout_left_out},
    {.name = "column-off-by-three",
     .program = "forgets to subtract 3 from directions 4 to 6",
     .hint = "the column is off by three: directions 4 to 6 are columns 1 to 3",
     .variants = 2 * SIDE,
     .output = column_off_by_three},
    {.name = "zero-filled-wrongly",
     .program = "fills in the 0 with a fixed digit",
     .hint = "the 0 cell was filled in with the wrong digit",
     .variants = CELLS * CELLS,
     .output = zero_filled_wrongly},
    {.name = "payout-mistyped",
     .program = "mistypes a payout",
     .hint = "the payout for this sum is mistyped",
     .variants = TYPOS * PAYOUT_SUMS,
     .affects = &one_sum,
     .output = payout_mistyped},
    {.name = "payouts-shifted",
     .program = "skips a payout and so shifts the later ones",
     .hint = "a payout is left out of the table, so each later sum gets the next sum's payout",
     .variants = PAYOUT_SUMS,
     .output = payouts_shifted},
    {.hint = "the row and the column of each scratch were swapped",
     .variants = 1,
     .output = scratches_transposed},
    {0},
};

/* Features */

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
    return ticket_scratches_zero(as_ticket(puzzle)) ? "scratches the cell that is already visible"
                                                    : NULL;
}
