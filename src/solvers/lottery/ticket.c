#include "solvers/lottery/ticket.h"

#include "solvers/lottery/lottery.h"

const struct line lines[DIRECTIONS] = {
    {"the top row", {0, 1, 2}},
    {"the middle row", {3, 4, 5}},
    {"the bottom row", {6, 7, 8}},
    {"the left column", {0, 3, 6}},
    {"the middle column", {1, 4, 7}},
    {"the right column", {2, 5, 8}},
    {"the diagonal from the top left", {0, 4, 8}},
    {"the diagonal from the top right", {2, 4, 6}},
};

struct ticket *ticket_new(const struct rules *rules)
{
    struct ticket *ticket = xmalloc(sizeof *ticket);
    puzzle_init(&ticket->puzzle, &lottery_solver, rules->table->name);
    ticket->payouts = *payouts_of(rules->table);
    ticket->shown = CELLS;
    return ticket;
}

static unsigned set_of(const unsigned cells[3])
{
    return 1U << cells[0] | 1U << cells[1] | 1U << cells[2];
}

unsigned line_cells(unsigned direction)
{
    return set_of(lines[direction].cells);
}

unsigned ticket_scratched_cells(const struct ticket *ticket)
{
    return set_of(ticket->scratches);
}

unsigned ticket_scratch_order(const struct ticket *ticket)
{
    const unsigned *cells = ticket->scratches;
    const unsigned before_first = (cells[1] < cells[0]) + (unsigned)(cells[2] < cells[0]);
    return 2 * before_first + (cells[2] < cells[1]);
}

bool ticket_has_zero_on_line(const struct ticket *ticket)
{
    return line_cells(ticket->direction) >> ticket->shown & 1;
}

bool ticket_scratches_zero(const struct ticket *ticket)
{
    return ticket_scratched_cells(ticket) >> ticket->shown & 1;
}

unsigned ticket_sum(const struct ticket *ticket, unsigned cells)
{
    unsigned sum = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        sum += (cells >> cell & 1) * ticket->digits[cell];
    return sum;
}

unsigned ticket_line_sum(const struct ticket *ticket)
{
    const unsigned *cells = lines[ticket->direction].cells;
    return ticket->digits[cells[0]] + ticket->digits[cells[1]] + ticket->digits[cells[2]];
}

void add_digit(unsigned digit, char after, struct buf *out)
{
    const char both[] = {(char)('0' + digit), after};
    buf_add(out, (struct span){both, sizeof both});
}

void ticket_add_scratches(const struct ticket *ticket, struct buf *out)
{
    for (size_t i = 0; i < SCRATCHES; i++)
        add_digit(ticket->digits[ticket->scratches[i]], '\n', out);
}

void ticket_add_payout(const struct ticket *ticket, unsigned sum, struct buf *out)
{
    buf_add_number(out, payouts_for_sum(&ticket->payouts, sum));
    buf_add_char(out, '\n');
}

void ticket_play(const struct ticket *ticket, struct buf *out)
{
    ticket_add_scratches(ticket, out);
    ticket_add_payout(ticket, ticket_line_sum(ticket), out);
}
