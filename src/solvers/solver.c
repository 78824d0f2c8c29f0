#include "solvers/solver.h"

#include <assert.h>
#include <stdio.h>

void puzzle_init(struct puzzle *puzzle, const struct solver *solver, const char *table)
{
    puzzle->solver = solver;
    puzzle->table = table;
    puzzle->warned = false;
}

void puzzle_warn(struct puzzle *puzzle, struct position at, const char *format, ...)
{
    if (puzzle->warned)
        return;
    puzzle->warned = true;
    puzzle->warning.at = at;
    va_list args;
    va_start(args, format);
    vsnprintf(puzzle->warning.text, sizeof puzzle->warning.text, format, args);
    va_end(args);
}

void puzzle_warning(const struct puzzle *puzzle, struct diag *diag)
{
    assert(puzzle->warned);
    diag_set(diag, puzzle->warning.at, "%s", puzzle->warning.text);
}
