#include "solvers/solver.h"

#include <assert.h>
#include <stdio.h>

struct text solver_view(const struct solver *solver, const struct text *text)
{
    return text_with_syntax(text, (struct data_syntax){.is_data = solver->is_data});
}

void puzzle_init(struct puzzle *puzzle, const struct solver *solver, const char *table)
{
    puzzle->solver = solver;
    puzzle->table = table;
    puzzle->contains_table = false;
    puzzle->statement_table = NULL;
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

struct rules rules_in_statement(const struct rules *rules, const struct table *statement_table)
{
    struct rules own = *rules;
    if (statement_table && !table_equal(statement_table, rules->table))
        own.table = statement_table;
    return own;
}

struct rules puzzle_rules(const struct puzzle *puzzle, const struct rules *rules)
{
    return rules_in_statement(rules, puzzle ? puzzle->statement_table : NULL);
}

const struct table *puzzle_table(const struct puzzle *puzzle, const struct rules *rules)
{
    if (rules->table->name == puzzle->table)
        return rules->table;
    if (puzzle->statement_table)
        return puzzle->statement_table;
    if (puzzle->contains_table)
        return NULL;
    struct diag ignored;
    return rules->find_table(puzzle->table, puzzle->solver->table_type, rules->place, &ignored);
}

bool rules_are_default(const struct solver *solver, const struct rules *rules)
{
    if (solver->option && rules->option != solver->option->default_value)
        return false;
    return rules->table->shipped &&
           strcmp(rules->table->name, solver->table_type->default_name) == 0;
}

bool rules_equal(const struct solver *solver, const struct rules *a, const struct rules *b)
{
    if (solver->table_in_case && a->table_named != b->table_named)
        return false;
    return a->option == b->option && table_equal(a->table, b->table);
}

bool rules_agree(const struct solver *solver, const struct rules *a, const struct rules *b)
{
    return a->option == b->option && (solver->table_in_case || table_equal(a->table, b->table));
}

size_t solver_count(void)
{
    size_t count = 0;
    while (solvers[count])
        count++;
    return count;
}

size_t solver_index(const struct solver *solver)
{
    size_t index = 0;
    for (; solvers[index] != solver; index++)
        assert(solvers[index]);
    return index;
}

struct table_types solver_table_types(const struct solver *solver)
{
    struct table_types types = {.wanted = solver ? solver->table_type : NULL};
    for (; solvers[types.count]; types.count++)
        types.all[types.count] = solvers[types.count]->table_type;
    return types;
}

const struct solver *solver_named(struct span name)
{
    for (size_t i = 0; solvers[i]; i++)
        if (span_equal_nocase(name, solvers[i]->name))
            return solvers[i];
    return NULL;
}

static bool is_data_of_any(struct span line)
{
    for (size_t i = 0; solvers[i]; i++)
        if (solvers[i]->is_data && solvers[i]->is_data(line))
            return true;
    return false;
}

struct data_syntax solver_common_syntax(void)
{
    return (struct data_syntax){.is_data = is_data_of_any};
}

const struct solver *solver_recognise(const struct text *text, enum match_strength *strength)
{
    const struct solver *best = NULL;
    *strength = MATCH_NONE;
    for (size_t i = 0; solvers[i] && *strength != MATCH_STRONG; i++) {
        const struct text view = {text->all, text->data, .syntax.is_data = solvers[i]->is_data};
        const enum match_strength found = solvers[i]->recognise(&view);
        if (found != MATCH_NONE && found >= *strength) {
            best = solvers[i];
            *strength = found;
        }
    }
    return best;
}

struct solver_names solver_names(void)
{
    struct buf list = {0};
    for (size_t i = 0; solvers[i]; i++)
        buf_printf(&list, "%s%s", list_separator(i, solver_count(), " or "), solvers[i]->name);
    struct solver_names names;
    snprintf(names.text, sizeof names.text, "%s", buf_string(&list));
    buf_free(&list);
    return names;
}
