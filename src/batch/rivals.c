/*
 * A case is tried under a rival by writing it out and reading it again with that table named.
 * That would be slow for all the cases of a large folder, so only the first right answers are
 * tried, and a rival is given up once it has fallen well behind.
 *
 * One slip can fit another table by chance. So a rival that fits only one or two wrong answers
 * must fit the right ones too, as a table does that differs in only one entry.
 */
#include "batch/rivals.h"

#include "batch/case.h"
#include "tables/catalog.h"

#include <stdlib.h>

enum { RIGHT_ANSWERS_TRIED = 32, HOPELESS_LAG = 32, FITS_BEYOND_CHANCE = 3 };

static bool has_name(const struct rivals *rivals, const char *name)
{
    for (size_t i = 0; i < rivals->count; i++)
        if (strcmp(rivals->items[i].table->name, name) == 0)
            return true;
    return false;
}

/* A table that is broken is passed over, and one that is hidden by another goes by its path. */
static void load_all(struct rivals *rivals, const struct solver *solver)
{
    const struct table_types types = solver_table_types(solver);
    struct catalog catalog = catalog_list(types);
    for (const struct catalog_entry *entry = catalog.entries;
         entry != END_OF(catalog.entries, catalog.count); entry++) {
        const char *name = has_name(rivals, entry->name) ? entry->path : entry->name;
        struct diag ignored;
        struct table *table = table_load(entry->path, name, types, &ignored);
        if (table) {
            rivals->items = array_grow(rivals->items, rivals->count, sizeof *rivals->items);
            rivals->items[rivals->count++] = (struct rival){.table = table};
        }
    }
    catalog_free(&catalog);
}

static bool gives(const struct table *table, const struct puzzle *puzzle, struct rulebook book,
                  struct span expected)
{
    const struct solver *solver = puzzle->solver;
    book.solver = solver;
    book.rules[solver_index(solver)].table = table;
    book.rules[solver_index(solver)].table_named = true;
    struct buf text = {0};
    struct buf scratch = {0};
    struct reading reading;
    solver->print(puzzle, FORM_AS_WRITTEN, &text);
    case_read(buf_span(&text), &book, &scratch, &reading);
    buf_clear(&text);
    if (reading.puzzle)
        solver->solve(reading.puzzle, &text);
    const bool same = reading.puzzle && span_equal(buf_span(&text), expected);
    free(reading.puzzle);
    buf_free(&scratch);
    buf_free(&text);
    return same;
}

void rivals_try(struct rivals *rivals, const struct puzzle *puzzle, const struct rulebook *book,
                struct span expected, bool right)
{
    if (right && rivals->right_answers == RIGHT_ANSWERS_TRIED)
        return;
    if (rivals->right_answers + rivals->wrong_answers == 0)
        load_all(rivals, puzzle->solver);
    ++*(right ? &rivals->right_answers : &rivals->wrong_answers);
    for (size_t i = 0; i < rivals->count; i++) {
        struct rival *rival = &rivals->items[i];
        if (rival->misses > rival->fits + HOPELESS_LAG || (right && rival->contradicted))
            continue;
        const bool fits = gives(rival->table, puzzle, *book, expected);
        if (right) {
            rival->contradicted = !fits;
        } else if (fits) {
            rival->fits++;
            rival->numbers += is_digit(expected.data[0]);
        } else {
            rival->misses++;
        }
    }
}

const struct rival *rivals_best(const struct rivals *rivals)
{
    const struct rival *best = NULL;
    for (size_t i = 0; i < rivals->count; i++) {
        const struct rival *rival = &rivals->items[i];
        if (rival->fits > (best ? best->fits : rivals->wrong_answers / 2) &&
            rival->numbers >= (rival->contradicted ? FITS_BEYOND_CHANCE : 1))
            best = rival;
    }
    return best;
}

void rivals_free(struct rivals *rivals)
{
    for (size_t i = 0; i < rivals->count; i++)
        table_free(rivals->items[i].table);
    free(rivals->items);
}
