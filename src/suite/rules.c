#include "suite/rules.h"

#include "tables/catalog.h"

#include <assert.h>
#include <stdlib.h>

bool common_rules_admit(const struct common_rules *common, const struct solver *solver,
                        const struct dir_settings *settings)
{
    return !common->settings || rules_agree(solver, &common->rules, rules_for(settings, solver));
}

/* The table where no settings file applies. */
static const struct table *outermost_table(const struct dir_settings *settings,
                                           const struct solver *solver)
{
    assert(settings);
    while (settings->outer)
        settings = settings->outer;
    return rules_for(settings, solver)->table;
}

void common_rules_add(struct common_rules *common, const struct solver *solver,
                      struct dir_settings *settings)
{
    assert(common_rules_admit(common, solver, settings));
    const struct rules *rules = rules_for(settings, solver);
    if (!common->settings)
        *common = (struct common_rules){*rules, settings_share(settings)};
    /* Cases that hold different tables can be together only where none is named. */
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

const char *table_handle(const struct table *table)
{
    return strchr(table->name, '/') || catalog_is_yaml(table->name) ? table->path : table->name;
}

void rules_describe(const struct solver *solver, const struct rules *rules, struct buf *out)
{
    const char *key = solver->table_type->key;
    const struct table *table = rules->table;
    if (solver->table_in_case && !rules->table_named)
        buf_printf(out, "their own %s", key);
    else
        buf_printf(out, "%s %s", key, table_handle(table));
    if (solver->option)
        buf_printf(out, " and %s %u", solver->option->key, rules->option);
}

struct carried carried_plan(const struct solver *solver, const struct rules *rules,
                            const struct solver *above)
{
    const char *key = solver->table_type->key;
    struct carried carried = {0};
    if (rules->table_named) {
        carried.table_name = xasprintf("%s.yaml", key);
        buf_printf(&carried.settings, "%s: %s\n", key, carried.table_name);
    }
    if (rules->option_chosen)
        buf_printf(&carried.settings, "%s: %u\n", solver->option->key, rules->option);
    if (above && above != solver)
        buf_printf(&carried.settings, "solver: %s\n", solver->name);
    return carried;
}

void carried_free(struct carried *carried)
{
    buf_free(&carried->settings);
    free(carried->table_name);
}

struct dir_settings *settings_without_options(const char *folder, struct diag *diag)
{
    static const struct overrides no_options;
    struct dir_settings *base = settings_from_options(&no_options, diag);
    if (!base || !folder)
        return base;
    struct dir_settings *settings = settings_in(base, &disk, folder, diag);
    settings_release(base);
    return settings;
}
