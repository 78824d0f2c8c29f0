#include "batch/choices.h"

#include "tables/fields.h"

enum { MAX_KEYS = 2 * MAX_SOLVERS + 3 };

/* The keys of a settings file, and what one file has for each. */
struct entries {
    const char *keys[MAX_KEYS];
    const struct node *values[MAX_KEYS];
    size_t count;
};

static bool read_entries(const struct node *root, struct entries *entries, struct diag *diag)
{
    size_t count = 0;
    for (size_t i = 0; solvers[i]; i++) {
        entries->keys[count++] = solvers[i]->table_type->key;
        if (solvers[i]->option)
            entries->keys[count++] = solvers[i]->option->key;
    }
    entries->keys[count++] = "solver";
    entries->keys[count++] = "weight";
    entries->keys[count++] = "format";
    entries->count = count;
    return fields_check_format(root, diag) &&
           fields_read(root, entries->keys, count, entries->values, diag);
}

static const struct node *value_of(const struct entries *entries, const char *key)
{
    for (size_t i = 0; i < entries->count; i++)
        if (strcmp(entries->keys[i], key) == 0)
            return entries->values[i];
    return NULL;
}

static bool read_number(const struct node *node, unsigned most, struct chosen_number *number,
                        struct diag *diag)
{
    uint64_t value = 0;
    if (node && !field_number(node, most, &value, diag))
        return false;
    *number = (struct chosen_number){.chosen = node != NULL, .value = (unsigned)value};
    return true;
}

static bool read_for_solver(const struct entries *entries, const struct solver *solver,
                            struct solver_choices *choices, struct diag *diag)
{
    const struct node *table = value_of(entries, solver->table_type->key);
    if (table) {
        if (!field_is_text(table, "the name or the path of a table", diag))
            return false;
        choices->table = table->text;
        choices->table_at = table->at;
    }
    const struct solver_option *option = solver->option;
    return !option ||
           read_number(value_of(entries, option->key), option->most, &choices->option, diag);
}

bool choices_read(const struct node *root, struct choices *choices, struct diag *diag)
{
    struct entries entries;
    *choices = (struct choices){0};
    if (!read_entries(root, &entries, diag))
        return false;
    for (size_t i = 0; solvers[i]; i++)
        if (!read_for_solver(&entries, solvers[i], &choices->of[i], diag))
            return false;
    const struct node *solver = value_of(&entries, "solver");
    if (solver && !(choices->solver = solver_named(span_of(solver->text))))
        return node_fail(solver, solver_names().text, diag);
    return read_number(value_of(&entries, "weight"), MAX_WEIGHT, &choices->weight, diag);
}
