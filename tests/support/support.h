/* What the unit tests and the fuzz targets share. */
#pragma once

#include "grade/case.h"
#include "solvers/lottery/lottery.h"
#include "solvers/lottery/payouts.h"
#include "solvers/toggle/glyphs.h"
#include "solvers/toggle/toggle.h"

#define EXAMPLE_TICKET "1 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n7\n"
#define EXAMPLE_GLYPHS                                                                             \
    "111001111111101111111111111111\n"                                                             \
    "101001001011111010100001111111\n"                                                             \
    "111001111111001111111001111001\n"
#define EXAMPLE_DISPLAY "001111111111\n000001111010\n001011111111\n"

/* A table from $top_srcdir/tables, loaded once and kept. */
const struct table *shipped_table(const struct solver *solver, const char *name);

/* Rules with these tables named, or the default for NULL, and one toggle. */
struct dir_settings rules_with(const char *payouts, const char *glyphs);

/* The rules of SOLVER in BOOK, to be changed. */
struct rules *rules_in(struct dir_settings *book, const struct solver *solver);

struct dir_settings made_strict(struct dir_settings book);

/* Reads BYTES as a case and puts its answer in OUT. If it is refused, returns false with DIAG. */
bool solve_bytes(struct span bytes, const struct dir_settings *book, struct buf *out,
                 struct diag *diag);

/* Reads TEXT, which must be a case. The caller frees the result. */
struct puzzle *read_puzzle(const char *text, const struct dir_settings *book);
