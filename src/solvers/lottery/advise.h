/*
 * Computing the best play exactly.
 *
 * Every arrangement of the hidden digits is equally likely. A move is rated by its total payout
 * over all of them, which is an integer. Its value is that total divided by their number.
 */
#pragma once

#include "solvers/lottery/ticket.h"

struct rating {
    bool lines;             /* the moves are directions; otherwise they are cells to scratch */
    uint64_t totals[CELLS]; /* for each move; 0 for a cell that is showing */
    uint64_t arrangements;
};

/* Rates the moves on a ticket with 1 to 4 different DIGITS showing; a hidden one is 0. */
struct rating strategy_rate(const struct payouts *payouts, const unsigned digits[CELLS]);

/* The value of a whole ticket, whose first cell is chosen at random, as a fraction. */
void strategy_ticket_value(const struct payouts *payouts, uint64_t *total, uint64_t *count);
