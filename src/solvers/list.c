/* Every solver. This is the one place outside its folder where a puzzle is named. */
#include "solvers/registry.h"

extern const struct solver lottery_solver, toggle_solver;

const struct solver *const solvers[MAX_SOLVERS + 1] = {&lottery_solver, &toggle_solver};
