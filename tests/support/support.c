#include "support.h"

#include <err.h>
#include <stdlib.h>

const struct table *shipped_table(const struct solver *solver, const char *name)
{
    static struct table *loaded[16];
    size_t i = 0;
    while (loaded[i] && strcmp(loaded[i]->name, name) != 0)
        i++;
    if (loaded[i])
        return loaded[i];
    const char *top = getenv("top_srcdir");
    char *path = xasprintf("%s/tables/%s/%s.yaml", top ? top : ".", solver->table_type->key, name);
    struct diag diag;
    loaded[i] = table_load(disk_file(path), name, solver_table_types(solver), &diag);
    if (!loaded[i])
        errx(EXIT_FAILURE, "%s: %s", path, diag.text);
    free(path);
    return loaded[i];
}

static const struct table *find_glyphs(const char *name, const struct table_type *type,
                                       struct listed_file place, struct diag *diag)
{
    (void)place, (void)diag;
    assert(type == &glyphs_type);
    return shipped_table(&toggle_solver, name);
}

static struct rules rules_of(const struct solver *solver, const char *table)
{
    return (struct rules){
        .table = shipped_table(solver, table ? table : solver->table_type->default_name),
        .table_named = table != NULL,
        .find_table = find_glyphs,
        .option = solver->option ? solver->option->default_value : 0,
    };
}

struct dir_settings rules_with(const char *payouts, const char *glyphs)
{
    static const struct overrides no_options;
    struct dir_settings book = {.options = &no_options};
    *rules_in(&book, &lottery_solver) = rules_of(&lottery_solver, payouts);
    *rules_in(&book, &toggle_solver) = rules_of(&toggle_solver, glyphs);
    return book;
}

struct rules *rules_in(struct dir_settings *book, const struct solver *solver)
{
    return &book->rules[solver_index(solver)];
}

struct dir_settings made_strict(struct dir_settings book)
{
    book.strict = true;
    for (size_t i = 0; solvers[i]; i++)
        book.rules[i].strict = true;
    return book;
}

bool solve_bytes(struct span bytes, const struct dir_settings *book, struct buf *out,
                 struct diag *diag)
{
    struct parsed_case reading;
    case_read(bytes, book, &reading);
    buf_clear(out);
    if (!reading.puzzle) {
        *diag = reading.diag;
        return false;
    }
    reading.solver->solve(reading.puzzle, out);
    free(reading.puzzle);
    return true;
}

struct puzzle *read_puzzle(const char *text, const struct dir_settings *book)
{
    struct parsed_case reading;
    case_read(span_of(text), book, &reading);
    if (!reading.puzzle)
        errx(EXIT_FAILURE, "%s, in:\n%s", reading.diag.text, text);
    return reading.puzzle;
}
