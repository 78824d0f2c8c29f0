/* Two answers side by side, a line to a row, with what differs marked. */
#pragma once

#include "solvers/solver.h"

struct comparison {
    const struct solver *solver; /* names the lines; NULL to number them */
    struct span right;
    struct span other;
    const char *other_title;
    bool other_cut; /* only its start was kept */
};

/* The first line that differs, from 0; NO_LINE if the two are not even laid out alike. */
size_t comparison_faulty_line(const struct comparison *comparison);

void comparison_add(struct buf *out, const struct comparison *comparison);
