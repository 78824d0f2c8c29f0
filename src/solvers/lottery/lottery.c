#include "solvers/lottery/lottery.h"

#include "solvers/lottery/ticket.h"

static void print(const struct puzzle *puzzle, enum form form, struct buf *out)
{
    (void)form;
    const struct ticket *ticket = as_ticket(puzzle);
    for (unsigned cell = 0; cell < CELLS; cell++)
        add_digit(cell == ticket->shown ? 0 : ticket->digits[cell],
                  column_of(cell) == SIDE ? '\n' : ' ', out);
    for (size_t i = 0; i < SCRATCHES; i++) {
        add_digit(row_of(ticket->scratches[i]), ' ', out);
        add_digit(column_of(ticket->scratches[i]), '\n', out);
    }
    add_digit(ticket->direction + 1, '\n', out);
}

static void solve(const struct puzzle *puzzle, struct buf *out)
{
    ticket_play(as_ticket(puzzle), out);
}

static void justify(const struct puzzle *puzzle, size_t line, struct span value, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    if (line < SCRATCHES)
        buf_printf(out, "row %u, column %u holds ", row_of(ticket->scratches[line]),
                   column_of(ticket->scratches[line]));
    else
        buf_printf(out, "sum %u pays ", ticket_line_sum(ticket));
    buf_add(out, value);
}

static const char *const answer_lines[] = {"scratch 1", "scratch 2", "scratch 3", "payout"};

const struct solver lottery_solver = {
    .name = "lottery",
    .table_type = &payouts_type,
    .answer_lines = answer_lines,
    .answer_line_count = COUNT_OF(answer_lines),
    .time_limit_ms = 400,
    .memory_limit_mib = 64,
    .recognise = lottery_recognise,
    .parse = lottery_parse,
    .print = print,
    .solve = solve,
    .justify = justify,
    .draw = lottery_draw,
    .explain = lottery_explain,
    .generate = lottery_generate,
    .suite_size = LOTTERY_SUITE_SIZE,
    .mistakes = lottery_mistakes,
    .features = lottery_features,
    .unwarned_fault = lottery_unwarned_fault,
    .advise = lottery_advise,
};
