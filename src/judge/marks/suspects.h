/* The known mistakes that could explain one wrong output. */
#pragma once

#include "solvers/solver.h"

/* The wrong programs, among those that a solver knows, that would print a given output. */
struct suspects {
    struct suspect {
        unsigned mistake;
        unsigned variant;
    } * items;
    size_t count;
};

/* Puts in OUT what SUSPECT prints for PUZZLE. False if that is sure to be right. */
bool suspect_output(struct suspect suspect, const struct puzzle *puzzle, struct buf *out);

/* The known wrong programs that would print OUTPUT for PUZZLE. */
struct suspects suspects_matching(const struct puzzle *puzzle, struct span output);
