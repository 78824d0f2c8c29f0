/* The solvers that there are. */
#pragma once

#include "solvers/solver.h"

/* Ended by NULL. */
extern const struct solver *const solvers[];

/* The solver called NAME, in any letter case, or NULL. */
const struct solver *solver_named(struct span name);

/* The solver that TEXT is most like, or NULL, and how alike they are. */
const struct solver *solver_recognise(const struct text *text, enum likeness *likeness);

/* Every name, for a message: "lottery or toggle". Use within one expression. */
struct solver_names {
    char text[128];
};

struct solver_names solver_names(void);
