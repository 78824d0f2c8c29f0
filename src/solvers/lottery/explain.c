/* The working of one ticket. */
#include "solvers/lottery/lottery.h"

#include "base/utf8.h"
#include "solvers/lottery/draw.h"

#include <inttypes.h>
#include <stdio.h>

static void draw_play(const struct ticket *ticket, struct style style, struct buf *out)
{
    struct box boxes[CELLS] = {0};
    for (unsigned cell = 0; cell < CELLS; cell++) {
        struct box *box = &boxes[cell];
        const bool on_line = line_cells(ticket->direction) >> cell & 1;
        box->tint = on_line ? TINT_GOOD : TINT_NONE;
        snprintf(box->face, sizeof box->face, "%s%s%u%s", on_line ? "[" : "",
                 cell == ticket->shown ? "0 = " : "", ticket->digits[cell], on_line ? "]" : "");
    }
    for (unsigned i = 0; i < SCRATCHES; i++) {
        char *note = boxes[ticket->scratches[i]].note;
        const size_t used = strlen(note);
        snprintf(note + used, sizeof boxes->note - used, used ? ",%u" : "scratch %u", i + 1);
    }
    draw_ticket(boxes, style, out);
}

void lottery_explain(const struct puzzle *puzzle, struct style style, struct buf *out)
{
    const struct ticket *ticket = as_ticket(puzzle);
    const struct line *line = &lines[ticket->direction];
    const unsigned sum = ticket_line_sum(ticket);
    draw_play(ticket, style, out);
    buf_add_char(out, '\n');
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
    buf_printf(out, "In the table %s, sum %u pays %" PRIu64 ".\n\n",
               excerpt(span_of(puzzle->table)).text, sum, payouts_for_sum(&ticket->payouts, sum));
    style_printf(style, TINT_STRONG, out, "Answer:");
    buf_add_char(out, '\n');
    ticket_play(ticket, out);
}
