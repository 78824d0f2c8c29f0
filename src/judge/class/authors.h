/* What the path of a program says: whose it is, and which puzzle it is for. */
#pragma once

#include "solvers/solver.h"

/* The first part of PATH that is not just a solver's name, as a new string; NULL if none is. */
char *author_below(const char *path, bool is_folder);

/* For a file with no such part below its folder: the last one in its whole PATH, or its name. */
char *author_above(const char *path);

/* The solver that the last such part of PATH is called; failing that, mentions; or NULL. */
const struct solver *solver_in_path(const char *path);
