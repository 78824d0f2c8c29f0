/*
 * A case is tried under a table by printing it and reading it again with that table. That would be
 * slow for a large folder, so only the first correct answers are tried, and a table is dropped once
 * it has missed far more answers than it fits.
 *
 * A single typo can fit another table by chance. So a table that fits only one or two wrong answers
 * must also fit the correct ones, as it would if it differed in a single entry.
 */
#include "suite/other_tables.h"

#include "grade/case.h"
#include "tables/catalog.h"

#include <stdlib.h>

enum { RIGHT_ANSWERS_TRIED = 32, MAX_EXTRA_MISSES = 32, FITS_BEYOND_CHANCE = 3 };

static bool has_name(const struct other_tables *tables, const char *name)
{
    for (size_t i = 0; i < tables->count; i++)
        if (strcmp(tables->items[i].table->name, name) == 0)
            return true;
    return false;
}

/* A faulty table is skipped. One that is hidden by another of the same name is called by its path.
 */
static void load_other_tables(struct other_tables *tables, const struct solver *solver)
{
    const struct table_types types = solver_table_types(solver);
    struct catalog catalog = catalog_list(types);
    for (const struct catalog_entry *entry = catalog.entries;
         entry != END_OF(catalog.entries, catalog.count); entry++) {
        const char *name = has_name(tables, entry->name) ? entry->path : entry->name;
        struct diag ignored;
        struct table *table = table_load(disk_file(entry->path), name, types, &ignored);
        if (table) {
            tables->items = array_grow(tables->items, tables->count, sizeof *tables->items);
            tables->items[tables->count++] = (struct other_table){.table = table};
        }
    }
    catalog_free(&catalog);
}

static bool table_gives_answer(const struct table *table, const struct puzzle *puzzle,
                               struct dir_settings settings, struct span expected)
{
    const struct solver *solver = puzzle->solver;
    settings.solver = solver;
    settings.rules[solver_index(solver)].table = table;
    settings.rules[solver_index(solver)].table_named = true;
    struct buf text = {0};
    struct parsed_case parsed;
    solver->print(puzzle, FORM_AS_WRITTEN, &text);
    case_read(buf_span(&text), &settings, &parsed);
    buf_clear(&text);
    if (parsed.puzzle)
        solver->solve(parsed.puzzle, &text);
    const bool same = parsed.puzzle && span_equal(buf_span(&text), expected);
    free(parsed.puzzle);
    buf_free(&text);
    return same;
}

void other_tables_try(struct other_tables *tables, const struct puzzle *puzzle,
                      const struct dir_settings *settings, struct span expected, bool right)
{
    /* Naming another table cannot change the answer to an example of such a statement. */
    if (puzzle->statement_table)
        return;
    if (right && tables->right_answers == RIGHT_ANSWERS_TRIED)
        return;
    if (tables->right_answers + tables->wrong_answers == 0)
        load_other_tables(tables, puzzle->solver);
    ++*(right ? &tables->right_answers : &tables->wrong_answers);
    for (size_t i = 0; i < tables->count; i++) {
        struct other_table *other = &tables->items[i];
        if (other->misses > other->fits + MAX_EXTRA_MISSES || (right && other->contradicted))
            continue;
        const bool fits = table_gives_answer(other->table, puzzle, *settings, expected);
        if (right) {
            other->contradicted = !fits;
        } else if (fits) {
            other->fits++;
            other->numeric_fits += is_digit(expected.data[0]);
        } else {
            other->misses++;
        }
    }
}

const struct other_table *other_tables_best(const struct other_tables *tables)
{
    const struct other_table *best = NULL;
    for (size_t i = 0; i < tables->count; i++) {
        const struct other_table *other = &tables->items[i];
        const size_t needed = other->contradicted ? FITS_BEYOND_CHANCE : 1;
        if (other->fits <= tables->wrong_answers / 2 || other->numeric_fits < needed)
            continue;
        if (!best || other->fits > best->fits)
            best = other;
    }
    return best;
}

void other_tables_describe(const struct other_tables *tables, struct buf *out)
{
    const struct other_table *best = other_tables_best(tables);
    if (!best)
        return;
    buf_add_string(out, "; ");
    if (best->fits < tables->wrong_answers)
        buf_printf(out, "%zu of them fit", best->fits);
    else
        buf_add_string(out, best->fits == 1 ? "it fits" : "they fit");
    buf_printf(out, " the table %s", best->table->name);
    for (const struct other_table *tie = best + 1; tie < tables->items + tables->count; tie++)
        if (tie->fits == best->fits && tie->contradicted == best->contradicted)
            buf_printf(out, " or %s", tie->table->name);
}

void other_tables_free(struct other_tables *tables)
{
    for (size_t i = 0; i < tables->count; i++)
        table_free(tables->items[i].table);
    free(tables->items);
}
