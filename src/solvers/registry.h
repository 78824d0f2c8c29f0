/* The solvers that there are. */
#pragma once

#include "solvers/solver.h"

enum { MAX_SOLVERS = MAX_TABLE_TYPES };

/* Ended by NULL. An array with an item for each solver follows this order. */
extern const struct solver *const solvers[MAX_SOLVERS + 1];

size_t solver_count(void);
size_t solver_index(const struct solver *solver);

/* The type of every solver's table. That of SOLVER is wanted, or any if SOLVER is NULL. */
struct table_types solver_table_types(const struct solver *solver);

/* The solver called NAME, in any letter case, or NULL. */
const struct solver *solver_named(struct span name);

/* TEXT without the lines that every solver takes for titles. */
struct text solver_common_view(const struct text *text);

/* The solver that TEXT, a common view, is most like, or NULL, and how alike they are. */
const struct solver *solver_recognise(const struct text *text, enum likeness *likeness);

/* Every name, for a message: "lottery or toggle". Use within one expression. */
struct solver_names {
    char text[128];
};

struct solver_names solver_names(void);
