#include "solvers/solver.h"

#include <assert.h>
#include <stdio.h>

struct text solver_view(const struct solver *solver, const struct text *text)
{
    return text_in_dialect(text, (struct dialect){.is_data = solver->is_data});
}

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

const char *puzzle_unwarned_fault(const struct puzzle *puzzle)
{
    return puzzle->solver->unwarned_fault ? puzzle->solver->unwarned_fault(puzzle) : NULL;
}

bool puzzle_is_within_statement(const struct puzzle *puzzle)
{
    return !puzzle->warned && !puzzle_unwarned_fault(puzzle);
}

bool rules_agree(const struct solver *solver, const struct rules *a, const struct rules *b)
{
    return a->option == b->option && (solver->table_in_case || table_equal(a->table, b->table));
}
