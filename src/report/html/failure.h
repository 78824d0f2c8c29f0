/* Two answers side by side, a line to a row, with what differs marked. */
#pragma once

#include "report/judged.h"
#include "solvers/solver.h"

struct comparison {
    const struct solver *solver; /* names the lines; NULL to number them */
    struct span right;
    struct span other;
    const char *other_title;
    bool other_cut; /* only its start was kept */
};

/* One case that went wrong, shown so that its reader can see why. */

/* Whatever is empty is left out. */
struct failure_view {
    const struct puzzle *puzzle; /* is drawn, with its working */
    struct comparison answers;
    struct span input;
    struct position fault; /* in INPUT */
    struct span errors;
    const char *errors_title;
};

void failure_view_add(struct buf *out, const struct failure_view *exhibit);

/* The exhibit of FAILURE, in which the program's output is called OUTPUT_TITLE. */
struct failure_view failure_view_of(const struct failure_record *failure, const char *output_title);
