/* Every solver. A new puzzle is a folder beside this file, and its name on the line below. */
#include "solvers/solver.h"

#define EACH_SOLVER(X) X(lottery) X(toggle)

#define DECLARE(name) extern const struct solver name##_solver;
#define ADDRESS(name) &name##_solver,

EACH_SOLVER(DECLARE)

const struct solver *const solvers[MAX_SOLVERS + 1] = {EACH_SOLVER(ADDRESS)};
