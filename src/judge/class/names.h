/* What a name or a path says: whose work it is, and which puzzle it is for. */
#pragma once

#include "judge/languages/languages.h"
#include "solvers/solver.h"

/* NAME, or x.c for x.c.txt, which is how some editors save it. */
struct span name_as_meant(const char *name, const struct languages *languages);

bool name_is_header(const char *name, const struct languages *languages);

/* The name of a file without its extension, which may be double: x.c.txt, x.tar.gz. */
struct span name_stem(const char *name, const struct languages *languages);

/* Whether STEM is one that anybody's work may have: main, solution or src. */
bool stem_is_anonymous(struct span stem);

/* Whether STEM is neither that nor a solver's name. */
bool stem_names_an_author(struct span stem);

enum { DIGITS_IN_A_YEAR = 4 };

/* The four digits or more that NAME starts with; empty if it has fewer. */
struct span name_id(struct span name);

/* What follows those digits and their separator: "Li Wei" in 2026001-Li Wei. Or all of NAME. */
const char *name_after_id(const char *name);

/* Returns a new string: NAME without its id, and without a solver's name anywhere in it. */
char *name_without_puzzle(const char *name);

/* The last part of PATH that names an author, as a new string; NULL if none does. */
char *author_in_path(const char *path, bool is_folder, const struct languages *languages);

/* The solver that the last such part of PATH is called; failing that, mentions; or NULL. */
const struct solver *solver_in_path(const char *path);
