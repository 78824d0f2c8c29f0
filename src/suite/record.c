#include "suite/record.h"

#include "files/path.h"
#include "suite/rules.h"
#include "tables/catalog.h"
#include "tables/edit.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Returns the real path that FOLDER has, or will have once it is created. */
static char *future_real_path(const char *folder, struct diag *diag)
{
    char *existing = nearest_existing_folder(folder);
    struct buf path = {0};
    char *real = tree_real_path(&disk, existing, diag);
    if (real)
        buf_add_string(&path, real);
    struct span rest = span_of(folder + strlen(existing));
    for (struct span name; real && span_split(&rest, '/', &name);)
        if (name.len > 0 && !span_equal(name, span_of(".")))
            buf_printf(&path, "%s%.*s", path.len > 1 ? "/" : "", (int)name.len, name.data);
    free(real);
    free(existing);
    return path.data;
}

bool record_owns(const struct folder_record *record, const struct dir_settings *settings)
{
    return settings && settings->real_folder &&
           strcmp(settings->real_folder, record->real_folder) == 0;
}

bool record_open(struct folder_record *record, const char *folder,
                 const struct dir_settings *settings, struct diag *diag)
{
    *record = (struct folder_record){settings, .real_folder = future_real_path(folder, diag)};
    if (!record->real_folder)
        return diag_in(diag, folder);
    if (!record_owns(record, settings))
        return true;
    memcpy(record->entries, settings->lock.of, sizeof record->entries);
    if (settings->file && !file_read(disk_file(settings->file), YAML_MAX_MIB, &record->text, diag))
        return diag_in(diag, settings->file);
    return true;
}

bool record_setting(struct folder_record *record, const char *key, const char *value,
                    struct diag *diag)
{
    struct buf before = {0};
    buf_add(&before, buf_span(&record->text));
    const bool ok = yaml_set_key(&record->text, key, value, diag);
    if (!span_equal(buf_span(&before), buf_span(&record->text)))
        strings_take(&record->changes, xasprintf("%s: %s", key, value));
    buf_free(&before);
    if (!ok && record_owns(record, record->settings) && record->settings->file)
        diag_set_file(diag, record->settings->file);
    return ok;
}

/* Returns the path of TABLE's file in its real folder, or NULL. A link keeps its own name. */
static char *lasting_path(const struct table *table)
{
    if (table->in_lock || table->in_statement)
        return NULL;
    struct diag ignored;
    char *folder = path_folder(table->path);
    char *real_folder = tree_real_path(&disk, folder, &ignored);
    char *path = real_folder ? path_join(real_folder, path_name(table->path)) : NULL;
    free(real_folder);
    free(folder);
    struct stat status;
    /* A name such as /dev/stdin means another file later. */
    if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        strcmp(path, "/dev/stdin") != 0 && !path_is_within(path, "/proc"))
        return path;
    free(path);
    return NULL;
}

bool record_can_name(const struct table *table)
{
    char *path = lasting_path(table);
    const bool can = path != NULL;
    free(path);
    return can;
}

/* Whether the name of TABLE, which is shipped, leads to it from the folder too. */
static bool is_found_by_name(const struct folder_record *record, const struct solver *solver,
                             const struct table *table)
{
    struct diag ignored;
    struct table *found = catalog_open_in(table->name, solver_table_types(solver),
                                          disk_file(record->real_folder), &ignored);
    const bool same = found && found->shipped;
    table_free(found);
    return same;
}

/* Returns a new string that names TABLE in the folder's settings. */
static char *name_for(const struct folder_record *record, const struct solver *solver,
                      const struct table *table)
{
    if (table->shipped && is_found_by_name(record, solver, table))
        return xstrdup(table->name);
    char *path = lasting_path(table);
    char *way = path ? path_relative(path, record->real_folder) : NULL;
    char *name = NULL;
    if (way && utf8_is_valid(span_of(way)))
        name = path_join(catalog_is_path(way) ? "" : ".", way);
    else /* No table has the lock's name, so that name always falls back on the lock's values. */
        name = xstrdup(LOCK_FILE);
    free(way);
    free(path);
    return name;
}

/* Whether the folder's own settings name TABLE already, in a way that works from anywhere. */
static bool names_already(const struct folder_record *record, const struct stated_rules *stated,
                          const struct table *table)
{
    const struct table *own = stated->rules.table;
    if (!record_owns(record, stated->table_from) || !stated->rules.table_named || !own)
        return false;
    if (own->in_lock || table->in_lock || table->in_statement)
        return own == table;
    return !own->by_current_folder && strcmp(own->files.items[0], table->files.items[0]) == 0;
}

static bool record_table(struct folder_record *record, const struct solver *solver,
                         struct lock_entry *entry, struct diag *diag)
{
    const struct stated_rules *stated = &record->settings->stated[solver_index(solver)];
    if (names_already(record, stated, entry->table)) {
        entry->table = stated->rules.table;
        entry->name = entry->table->name;
        return true;
    }
    char *name = name_for(record, solver, entry->table);
    strings_take(&record->names, name);
    entry->name = name;
    return record_setting(record, solver->table_type->key, name, diag);
}

static bool record_option(struct folder_record *record, const struct solver *solver, unsigned value,
                          struct diag *diag)
{
    const struct stated_rules *stated = &record->settings->stated[solver_index(solver)];
    if (record_owns(record, stated->option_from) && stated->rules.option == value)
        return true;
    char *number = xasprintf("%u", value);
    const bool ok = record_setting(record, solver->option->key, number, diag);
    free(number);
    return ok;
}

bool record_rules(struct folder_record *record, const struct solver *solver,
                  const struct rules *rules, struct diag *diag)
{
    struct lock_entry *entry = &record->entries[solver_index(solver)];
    *entry = (struct lock_entry){rules->table, .option = rules->option};
    if (rules->table_named && !record_table(record, solver, entry, diag))
        return false;
    return !rules->option_chosen || record_option(record, solver, rules->option, diag);
}

/* Whether the folder would grade cases made under RULES correctly anywhere with no files. */
static bool needs_no_record(const struct solver *solver, const struct rules *rules,
                            const struct stated_rules *inherited)
{
    if (inherited->lock_from || !inherited->rules.table)
        return false;
    if (solver->table_in_case && rules->table_named)
        return false;
    return rules_are_default(solver, rules) && rules_are_default(solver, &inherited->rules);
}

bool record_new_cases(struct folder_record *record, const struct solver *solver, struct rules rules,
                      const char *answer_extension, struct diag *diag)
{
    const struct dir_settings *settings = record->settings;
    const struct stated_rules *inherited = &settings->stated[solver_index(solver)];
    if (!needs_no_record(solver, &rules, inherited)) {
        const struct table *above = inherited->rules.table;
        if (!solver->table_in_case)
            rules.table_named |=
                !rules.table->shipped || inherited->rules.table_named || !above || !above->shipped;
        rules.option_chosen |= rules.option != inherited->rules.option;
        if (!record_rules(record, solver, &rules, diag))
            return false;
    }
    char *pair = xasprintf("%%.in=%%%s", answer_extension);
    const bool ok = !settings->pair_from || record_setting(record, "pair", pair, diag);
    free(pair);
    if (ok && settings->solver && settings->solver != solver)
        return record_setting(record, "solver", solver->name, diag);
    return ok;
}

void record_free(struct folder_record *record)
{
    free(record->real_folder);
    buf_free(&record->text);
    strings_free(&record->changes);
    strings_free(&record->names);
}
