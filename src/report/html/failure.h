/* Showing a failed case on a page: its drawing, its input, the two answers and the explanation. */
#pragma once

#include "solvers/solver.h"

struct comparison {
    const struct solver *solver; /* names the lines; NULL to number them */
    struct span right;
    struct span other;
    const char *other_title;
    bool other_cut; /* only its start was kept */
};

/* The parts to show. Any that is empty is left out. */
struct failure_view {
    const struct puzzle *puzzle; /* shown as a drawing and an explanation */
    struct comparison answers;
    struct span input;
    struct span listing; /* HTML from failure_add_source */
    struct span errors;
    const char *errors_title;
};

void failure_view_add(struct buf *out, const struct failure_view *view);

/* Adds the lines of a file around its FAULT, or else its start. ENCODING may be NULL. */
void failure_add_source(struct buf *out, const char *title, struct span bytes, const char *encoding,
                        struct position fault);
