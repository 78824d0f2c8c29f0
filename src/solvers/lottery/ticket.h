/* A ticket and the rules of play. Cells and directions count from 0 here, and from 1 in files. */
#pragma once

#include "solvers/lottery/payouts.h"
#include "solvers/solver.h"

enum { SIDE = 3, CELLS = SIDE * SIDE, SCRATCHES = 3, SCRATCH_ORDERS = 6, DIRECTIONS = 8 };

struct ticket {
    struct puzzle puzzle;
    struct payouts payouts;
    unsigned digits[CELLS]; /* in reading order, with the 0 filled in */
    unsigned shown;         /* the cell that is written 0; CELLS if none is */
    unsigned scratches[SCRATCHES];
    unsigned direction;
};

extern const struct line {
    const char *name;
    unsigned cells[SIDE];
} lines[DIRECTIONS];

/* An empty ticket that pays by the table in RULES. */
struct ticket *ticket_new(const struct rules *rules);

static inline const struct ticket *as_ticket(const struct puzzle *puzzle)
{
    return (const struct ticket *)puzzle;
}

static inline unsigned row_of(unsigned cell)
{
    return cell / SIDE + 1;
}

static inline unsigned column_of(unsigned cell)
{
    return cell % SIDE + 1;
}

/* These return sets of cells, with one bit for each cell. */
unsigned line_cells(unsigned direction);
unsigned ticket_scratched_cells(const struct ticket *ticket);

/* Numbers the six orders of the scratches: 0 is the grid's reading order, and 5 is its reverse. */
unsigned ticket_scratch_order(const struct ticket *ticket);

bool ticket_has_zero_on_line(const struct ticket *ticket);
bool ticket_scratches_zero(const struct ticket *ticket);

/* The sum of the digits in a set of CELLS. */
unsigned ticket_sum(const struct ticket *ticket, unsigned cells);

/* The sum along the chosen line. */
unsigned ticket_line_sum(const struct ticket *ticket);

/* Adds DIGIT, and the character that goes AFTER it. */
void add_digit(unsigned digit, char after, struct buf *out);

/* Adds the lines of an answer: the scratched digits, and what SUM pays. */
void ticket_add_scratches(const struct ticket *ticket, struct buf *out);
void ticket_add_payout(const struct ticket *ticket, unsigned sum, struct buf *out);

/* Adds the whole answer. */
void ticket_play(const struct ticket *ticket, struct buf *out);
