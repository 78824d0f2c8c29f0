#include "grade/usage.h"

#include "files/path.h"
#include "tables/catalog.h"
#include "tables/write.h"

#include <stdlib.h>

static const char *real_path_of(const struct table *table)
{
    return table->files.count > 0 ? table->files.items[0] : table->path;
}

/* Returns a new string that says why TABLE, which is not shipped, is worth a mention. */
static char *describe_use(const struct table *table)
{
    const char *const key = table->type->key;
    if (!table->in_lock || strcmp(table->name, LOCK_FILE) == 0)
        return xasprintf("using the %s in this file", key);
    const bool was_own = strings_have(&table->hiding_parents, table->name);
    return xasprintf("using the %s in this lock, because %s table %s that they came from, or one "
                     "that it extends, cannot be found",
                     key, was_own ? "your own" : "the", table->name);
}

void usage_announce(const struct table *table, const struct sink *sink)
{
    if (table->shipped)
        return;
    char *path = path_from_here(real_path_of(table));
    char *text = describe_use(table);
    sink_notice(sink, path, "%s", text);
    free(text);
    free(path);
}

/* Adds TEXT, which this frees, about the file of TABLE. */
static void add_notice(struct table_usage *usage, const struct table *table, char *text)
{
    char *key = xasprintf("%s\n%s", real_path_of(table), text);
    bool added = false;
    set_add(&usage->noticed, span_of(key), 0, &added);
    if (added) {
        strings_take(&usage->subjects, path_from_here(real_path_of(table)));
        strings_add(&usage->notices, text);
    }
    free(key);
    free(text);
}

static void add_files(struct table_usage *usage, const struct table *table)
{
    for (size_t i = 0; i < table->files.count; i++)
        set_add(&usage->files, span_of(table->files.items[i]), 0, NULL);
}

static void change_settings(struct table_usage *usage, struct dir_settings *settings)
{
    settings_release(usage->settings);
    usage->settings = settings_share(settings);
    for (size_t i = 0; solvers[i]; i++) {
        usage->last_table[i] = NULL;
        usage->lock_compared[i] = false;
        add_files(usage, settings->rules[i].table);
    }
}

void usage_add(struct table_usage *usage, const struct found_file *found,
               const struct case_result *result)
{
    if (found->settings != usage->settings)
        change_settings(usage, found->settings);
    const struct table *table = result->table_used;
    if (!table || table->shipped || table->in_statement)
        return;
    const struct table **last = &usage->last_table[solver_index(result->solver)];
    if (*last == table)
        return;
    *last = table;
    add_files(usage, table);
    add_notice(usage, table, describe_use(table));
}

void usage_compare_lock(struct table_usage *usage, const struct solver *solver)
{
    const size_t index = solver_index(solver);
    if (usage->lock_compared[index] || !usage->settings->stated[index].lock_from)
        return;
    usage->lock_compared[index] = true;
    const struct rules old = settings_old_rules(usage->settings, solver);
    const struct rules *now = rules_for(usage->settings, solver);
    struct buf changes = {0};
    table_describe_changes(old.table, now->table, &changes);
    if (old.option != now->option)
        buf_printf(&changes, "%s%s (%u, now %u)", changes.len > 0 ? ", " : "", solver->option->key,
                   old.option, now->option);
    if (changes.len > 0)
        add_notice(
            usage, old.table,
            xasprintf("the rules differ from this lock in %s; 'ninegrid swap' updates the cases",
                      changes.data));
    buf_free(&changes);
}

bool usage_has_file(const struct table_usage *usage, const char *real_path)
{
    return set_find(&usage->files, span_of(real_path)) != NULL;
}

void usage_report(const struct table_usage *usage, const struct sink *sink)
{
    for (size_t i = 0; i < usage->notices.count; i++)
        sink_notice(sink, usage->subjects.items[i], "%s", usage->notices.items[i]);
}

void usage_free(struct table_usage *usage)
{
    set_free(&usage->files);
    set_free(&usage->noticed);
    strings_free(&usage->subjects);
    strings_free(&usage->notices);
    settings_release(usage->settings);
}
