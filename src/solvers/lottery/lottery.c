/* The lottery solver: printing, solving and explaining a ticket. */
#include "solvers/lottery/lottery.h"

#include "solvers/lottery/ticket.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>

/* The working of one ticket. */

/* Returns the cells that determine LINE of the answer. */
static unsigned deciding_cells(const struct ticket *ticket, size_t line)
{
    if (line < SCRATCHES)
        return 1U << ticket->scratches[line];
    return line == SCRATCHES ? line_cells(ticket->direction) : 0;
}

static void lottery_draw(const struct puzzle *puzzle, size_t faulty, struct drawing *drawing)
{
    const struct ticket *ticket = as_ticket(puzzle);
    struct figure *figure = drawing_add_figure(drawing, FIGURE_BOXES, SIDE, SIDE, 1);
    figure->legend = "The dashed cells determine the wrong value.";
    struct cell *boxes = figure->grids[0].cells;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        struct cell *box = &boxes[cell];
        const bool on_line = line_cells(ticket->direction) >> cell & 1;
        box->role = on_line ? ROLE_CHOSEN : ROLE_PLAIN;
        box->faulty = deciding_cells(ticket, faulty) >> cell & 1;
        const char *const zero = cell == ticket->shown ? "0 = " : "";
        snprintf(box->text, sizeof box->text, on_line ? "[%s%u]" : "%s%u", zero,
                 ticket->digits[cell]);
    }
    for (unsigned i = 0; i < SCRATCHES; i++)
        cell_add_note(&boxes[ticket->scratches[i]], "scratch", i + 1);
}

static void lottery_explain(const struct puzzle *puzzle, struct style style, struct buf *out)
{
    (void)style;
    const struct ticket *ticket = as_ticket(puzzle);
    const struct line *line = &lines[ticket->direction];
    const unsigned sum = ticket_line_sum(ticket);
    if (ticket->shown < CELLS)
        buf_printf(out,
                   "The 0 in row %u, column %u stands for %u, the one digit that is missing.\n",
                   row_of(ticket->shown), column_of(ticket->shown), ticket->digits[ticket->shown]);
    for (unsigned i = 0; i < SCRATCHES; i++) {
        const unsigned cell = ticket->scratches[i];
        buf_printf(out, "Scratch %u is row %u, column %u, which holds %u.\n", i + 1, row_of(cell),
                   column_of(cell), ticket->digits[cell]);
    }
    buf_printf(out, "Direction %u is %s, marked [ ].\n", ticket->direction + 1, line->name);
    buf_printf(out, "All its digits count, scratched or not: %u + %u + %u = %u.\n",
               ticket->digits[line->cells[0]], ticket->digits[line->cells[1]],
               ticket->digits[line->cells[2]], sum);
    if (puzzle->statement_table)
        buf_add_string(out, "In the statement's table");
    else
        buf_printf(out, "In the table %s", excerpt(span_of(puzzle->table)).text);
    buf_printf(out, ", sum %u pays %" PRIu64 ".\n", sum, payouts_for_sum(&ticket->payouts, sum));
}

static void print(const struct puzzle *puzzle, enum form form, struct buf *out)
{
    (void)form;
    const struct ticket *ticket = as_ticket(puzzle);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const char after = column_of(cell) == SIDE ? '\n' : ' ';
        add_digit(cell == ticket->shown ? 0 : ticket->digits[cell], after, out);
    }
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

static void code_facts(const struct puzzle *sample, struct facts *facts)
{
    struct buf list = {0};
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        buf_printf(&list, "%s%" PRIu64 ", /* sum %u */", sum > PAYOUT_MIN_SUM ? "\n    " : "",
                   payouts_for_sum(&as_ticket(sample)->payouts, sum), sum);
    facts_add(facts, "payouts", "%s", list.data);
    buf_free(&list);
}

static void statement_facts(const struct puzzle *sample, struct facts *facts)
{
    const struct ticket *ticket = as_ticket(sample);
    const unsigned *const digits = ticket->digits;
    const unsigned *const scratches = ticket->scratches;
    const struct line *line = &lines[ticket->direction];
    const unsigned sum = ticket_line_sum(ticket);
    facts_add(facts, "explanation",
              "The 0 stands for %u, which is the digit that is missing. The scratches uncover %u, "
              "%u and %u. Line %u is %s, whose digits are %u, %u and %u. Their sum is %u, which "
              "pays %" PRIu64 ".",
              digits[ticket->shown], digits[scratches[0]], digits[scratches[1]],
              digits[scratches[2]], ticket->direction + 1, line->name, digits[line->cells[0]],
              digits[line->cells[1]], digits[line->cells[2]], sum,
              payouts_for_sum(&ticket->payouts, sum));
}

static const char *const answer_lines[] = {"scratch 1", "scratch 2", "scratch 3", "payout"};

const struct solver lottery_solver = {
    .name = "lottery",
    .table_type = &payouts_type,
    .answer_lines = answer_lines,
    .answer_line_count = COUNT_OF(answer_lines),
    .first_table_line = SCRATCHES,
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
    .code_facts = code_facts,
    .statement_facts = statement_facts,
    .sample_index = LOTTERY_SUITE_SIZE,
    .mistakes = lottery_mistakes,
    .features = lottery_features,
    .unwarned_fault = lottery_unwarned_fault,
    .advise = lottery_advise,
};
