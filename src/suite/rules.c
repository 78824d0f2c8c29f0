#include "suite/rules.h"

#include "files/path.h"
#include "tables/catalog.h"

#include <assert.h>
#include <stdlib.h>

bool common_rules_fit(const struct common_rules *common, const struct solver *solver,
                      const struct dir_settings *settings)
{
    return !common->settings || rules_agree(solver, &common->rules, rules_for(settings, solver));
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
                      struct dir_settings *settings)
{
    assert(common_rules_fit(common, solver, settings));
    const struct rules *rules = rules_for(settings, solver);
    if (!common->settings)
        *common = (struct common_rules){*rules, settings_share(settings)};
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

const char *table_argument(const struct table *table)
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
        buf_printf(out, "%s %s", key, table_argument(table));
    if (solver->option)
        buf_printf(out, " and %s %u", solver->option->key, rules->option);
}

struct rule_files rule_files_plan(const struct solver *solver, const struct rules *rules,
                                  const struct dir_settings *inherited,
                                  const char *answer_extension)
{
    const char *key = solver->table_type->key;
    struct rule_files files = {0};
    if (rules->table_named) {
        files.table_name = xasprintf("%s.yaml", key);
        buf_printf(&files.settings, "%s: %s\n", key, files.table_name);
    }
    if (rules->option_chosen)
        buf_printf(&files.settings, "%s: %u\n", solver->option->key, rules->option);
    if (inherited->pair_from)
        buf_printf(&files.settings, "pair: '%%.in=%%%s'\n", answer_extension);
    if (inherited->solver && inherited->solver != solver)
        buf_printf(&files.settings, "solver: %s\n", solver->name);
    return files;
}

void rule_files_free(struct rule_files *files)
{
    buf_free(&files->settings);
    free(files->table_name);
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
