#include "batch/carried.h"

#include <stdlib.h>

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

struct settings *settings_without_options(const char *folder, struct diag *diag)
{
    static const struct choices no_options;
    struct settings *base = settings_from_options(&no_options, diag);
    if (!base || !folder)
        return base;
    struct settings *settings = settings_at(base, folder, diag);
    settings_release(base);
    return settings;
}
