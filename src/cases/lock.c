/*
 * For each puzzle, a lock has these keys, where KEY is that of the puzzle's table:
 *
 *     KEY-from    the table's name in the settings, if they name one
 *     KEY-hides   the shipped tables that were hidden by the user's own
 *     KEY         the values, as in a table file
 *     OPTION      the value of the puzzle's option, if it has one
 *
 * The first two decide when the values may stand in for a table that cannot be found. A name that
 * differs from KEY-from is a mistake in the settings. A name in KEY-hides that now leads to the
 * shipped table has lost the table that it stood for.
 */
#include "cases/lock.h"

#include "tables/catalog.h"
#include "tables/write.h"

enum { KEY_VALUES, KEY_FROM, KEY_HIDES, KEY_OPTION, KEYS_PER_SOLVER };

static bool read_hidden(const struct node *list, struct table *table, struct diag *diag)
{
    if (list->kind != NODE_LIST)
        return node_fail(list, "a list of names", diag);
    for (size_t i = 0; i < list->count; i++) {
        if (!field_is_text(&list->items[i], "the name of a table", diag))
            return false;
        strings_add(&table->hiding_parents, list->items[i].text);
    }
    return true;
}

static bool read_option(const struct solver_option *option, const struct node *const nodes[],
                        struct lock_entry *entry, struct diag *diag)
{
    uint64_t number = 0;
    if (!nodes[KEY_OPTION])
        return diag_fail(diag, field_key(nodes[KEY_VALUES])->at, "the key '%s' is missing",
                         option->key);
    if (!field_number(nodes[KEY_OPTION], option->most, &number, diag))
        return false;
    entry->option = (unsigned)number;
    return true;
}

/* Reads the rules of the solver INDEX from NODES, which are the values of its keys. */
static bool read_entry(size_t index, const struct node *const nodes[], const char *path,
                       struct lock *lock, struct diag *diag)
{
    const struct solver *solver = solvers[index];
    const struct table_type *type = solver->table_type;
    for (size_t key = KEY_FROM; key < (solver->option ? KEYS_PER_SOLVER : KEY_OPTION); key++)
        if (nodes[key] && !nodes[KEY_VALUES])
            return diag_fail(diag, nodes[key]->at, "the key '%s' is missing", type->key);
    if (!nodes[KEY_VALUES])
        return true;
    const struct node *from = nodes[KEY_FROM];
    if (from && !field_is_text(from, "the name or the path of a table", diag))
        return false;

    struct table *table = table_new(type, from ? from->text : type->default_name, path, NULL);
    table->in_lock = true;
    lock->tables[index] = table;
    lock->of[index] = (struct lock_entry){table, .name = from ? table->name : NULL};
    if (nodes[KEY_HIDES] && !read_hidden(nodes[KEY_HIDES], table, diag))
        return false;
    if (!type->read(nodes[KEY_VALUES], false, table->values, diag))
        return false;
    return !solver->option || read_option(solver->option, nodes, &lock->of[index], diag);
}

/* Sets NODES to the value of `format`, and then to those of each solver's keys in turn. */
static bool read_keys(const struct node *root, const struct node *nodes[], struct diag *diag)
{
    struct strings keys = {0};
    strings_add(&keys, "format");
    for (size_t i = 0; solvers[i]; i++) {
        const char *key = solvers[i]->table_type->key;
        strings_add(&keys, key);
        strings_take(&keys, xasprintf("%s-from", key));
        strings_take(&keys, xasprintf("%s-hides", key));
        if (solvers[i]->option)
            strings_add(&keys, solvers[i]->option->key);
    }
    const bool ok = fields_read(root, (const char *const *)keys.items, keys.count, nodes, diag);
    strings_free(&keys);
    return ok;
}

static bool read_lock(const struct node *root, const char *path, struct lock *lock,
                      struct diag *diag)
{
    const struct node *nodes[1 + KEYS_PER_SOLVER * MAX_SOLVERS];
    if (!read_keys(root, nodes, diag))
        return false;
    if (!nodes[0])
        return diag_fail(diag, (struct position){1, 1}, "the key 'format' is missing");
    if (root->count == 2)
        return diag_fail(diag, nodes[0]->at, "it has no rules");
    const struct node *const *next = nodes + 1;
    for (size_t i = 0; solvers[i]; i++) {
        if (!read_entry(i, next, path, lock, diag))
            return false;
        next += solvers[i]->option ? KEYS_PER_SOLVER : KEY_OPTION;
    }
    return true;
}

bool lock_parse(struct span bytes, const char *path, struct lock *lock, struct diag *diag)
{
    struct node root;
    const bool parsed = yaml_parse(bytes, &root, diag);
    const bool is_too_new = parsed && !fields_check_format(&root, diag);
    const bool ok = parsed && !is_too_new && read_lock(&root, path, lock, diag);
    node_free(&root);
    if (!ok && !is_too_new)
        diag_prefix(diag,
                    "the lock is damaged; restore it, or delete it and run 'ninegrid swap': ");
    return ok;
}

static void write_hidden(const struct lock_entry *entry, struct buf *out)
{
    const struct table *table = entry->table;
    struct buf names = {0};
    if (table->hides_shipped && !(entry->name && catalog_is_path(entry->name)))
        yaml_add_quoted(span_of(table->name), &names);
    for (size_t i = 0; i < table->hiding_parents.count; i++) {
        buf_add_string(&names, names.len > 0 ? ", " : "");
        yaml_add_quoted(span_of(table->hiding_parents.items[i]), &names);
    }
    if (names.len > 0)
        buf_printf(out, "%s-hides: [%s]\n", table->type->key, names.data);
    buf_free(&names);
}

void lock_write(const struct lock_entry entries[], struct buf *out)
{
    bool is_empty = true;
    for (size_t i = 0; solvers[i]; i++)
        is_empty &= !entries[i].table;
    if (is_empty)
        return;
    buf_printf(out,
               "# The rules that the answers in this folder were made with. Commit this file.\n"
               "# Do not edit it: 'ninegrid swap' keeps it up to date.\n"
               "format: %d\n",
               FILE_FORMAT);
    for (size_t i = 0; solvers[i]; i++) {
        const struct lock_entry *entry = &entries[i];
        if (!entry->table)
            continue;
        buf_add_char(out, '\n');
        if (entry->name) {
            buf_printf(out, "%s-from: ", entry->table->type->key);
            yaml_add_quoted(span_of(entry->name), out);
            buf_add_char(out, '\n');
        }
        write_hidden(entry, out);
        if (solvers[i]->option)
            buf_printf(out, "%s: %u\n", solvers[i]->option->key, entry->option);
        entry->table->type->write(entry->table->values, out);
    }
}

void lock_free(struct lock *lock)
{
    for (size_t i = 0; solvers[i]; i++)
        table_free(lock->tables[i]);
}
