#include "suite/rules.h"

#include "files/path.h"
#include "tables/catalog.h"

#include <assert.h>
#include <stdlib.h>

bool common_rules_fit(const struct common_rules *common, const struct solver *solver,
                      const struct rules *rules)
{
    return !common->settings || rules_agree(solver, &common->rules, rules);
}

/* Returns the table that applies where there is no settings file. */
static const struct table *outermost_table(const struct dir_settings *settings,
                                           const struct solver *solver)
{
    assert(settings);
    while (settings->outer)
        settings = settings->outer;
    return rules_for(settings, solver)->table;
}

void common_rules_add(struct common_rules *common, const struct solver *solver,
                      const struct rules *rules, struct dir_settings *settings)
{
    assert(common_rules_fit(common, solver, rules));
    /* Of two equal tables, one that has a name is more use than a statement's. */
    if (!common->settings || common->rules.table->in_statement) {
        settings_release(common->settings);
        *common = (struct common_rules){*rules, settings_share(settings)};
    }
    /* If the cases contain different tables, naming one for the group would override the others. */
    if (solver->table_in_case && common->rules.table_named &&
        !(rules->table_named && table_equal(rules->table, common->rules.table))) {
        common->rules.table = outermost_table(common->settings, solver);
        common->rules.table_named = false;
    }
}

void common_rules_free(struct common_rules *common)
{
    settings_release(common->settings);
}

void table_sizes_add(struct table_sizes *sizes, const struct puzzle *puzzle,
                     const struct rules *rules)
{
    const struct table_type *type = puzzle->solver->table_type;
    if (!type->same_size)
        return;
    const void *values =
        rules->table_named ? rules->table->values : puzzle->solver->table_as_written(puzzle);
    if (!sizes->first)
        sizes->first = table_new(type, "inline", "", values);
    sizes->mixed |= !type->same_size(sizes->first->values, values);
}

struct rules table_sizes_fit(const struct table_sizes *sizes, struct rules rules)
{
    const struct table *first = sizes->first;
    if (first && !sizes->mixed && !first->type->same_size(first->values, rules.table->values)) {
        rules.table = first;
        rules.table_named = true;
    }
    return rules;
}

const char *table_argument(const struct table *table)
{
    if (table->in_statement)
        return NULL;
    return table->shipped || table->in_lock ? table->name : table->path;
}

void rules_describe(const struct solver *solver, const struct rules *rules, struct buf *out)
{
    const char *key = solver->table_type->key;
    const struct table *table = rules->table;
    if (solver->table_in_case && !rules->table_named)
        buf_printf(out, "their own %s", key);
    else if (table->in_statement)
        buf_printf(out, "the %s of a statement", key);
    else
        buf_printf(out, "%s %s", key, table_argument(table));
    if (solver->option)
        buf_printf(out, " and %s %u", solver->option->key, rules->option);
}

char *nearest_existing_folder(const char *path)
{
    char *folder = xstrdup(path);
    for (size_t length = strlen(folder); length > 0 && !path_is_folder(folder);) {
        do
            length--;
        while (length > 0 && folder[length - 1] != '/');
        folder[length] = '\0';
    }
    return folder;
}

struct dir_settings *settings_for_new_folder(const struct overrides *options, const char *folder,
                                             struct diag *diag)
{
    static const struct overrides no_options;
    struct dir_settings *base = settings_from_options(options ? options : &no_options, diag);
    if (!base || !folder)
        return base;
    char *existing = nearest_existing_folder(folder);
    struct dir_settings *settings = settings_in(base, &disk, existing, diag);
    free(existing);
    settings_release(base);
    return settings;
}
