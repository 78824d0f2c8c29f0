#include "tables/catalog.h"

#include "files/listing.h"
#include "files/path.h"
#include "text/shell.h"
#include "text/utf8.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

bool catalog_is_yaml(const char *name)
{
    return span_ends_with_nocase(span_of(name), ".yaml") ||
           span_ends_with_nocase(span_of(name), ".yml");
}

char *catalog_shipped_folder(void)
{
    return path_of_shipped(".tables", TABLES_DIR, "../share/ninegrid/tables");
}

static bool is_table_file(const char *name)
{
    return name[0] != '.' && catalog_is_yaml(name) && strcmp(name, SETTINGS_FILE) != 0 &&
           strcmp(name, LANGUAGES_FILE) != 0;
}

static int by_name(const void *a, const void *b)
{
    const struct catalog_entry *first = a;
    const struct catalog_entry *second = b;
    const int order = strverscmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

static void add_folder(struct catalog *catalog, const char *folder, struct catalog_entry model)
{
    struct listing listing;
    struct diag ignored;
    const size_t first = catalog->count;
    tree_list(model.tree, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing_name(&listing, &listing.entries[i]).data;
        if (!is_table_file(name))
            continue;
        model.name = xstrndup(name, (size_t)(path_extension(name) - name));
        model.path = path_join(folder, name);
        catalog->entries = array_grow(catalog->entries, catalog->count, sizeof model);
        catalog->entries[catalog->count++] = model;
    }
    listing_free(&listing);
    if (catalog->count > first)
        qsort(catalog->entries + first, catalog->count - first, sizeof model, by_name);
}

/* Adds the tables in ROOT and in its subfolder for each type, and then frees ROOT. */
static void add_root(struct catalog *catalog, const struct tree *tree, char *root,
                     const struct table_types *types, enum table_origin origin)
{
    const bool exists = tree_has(tree, root);
    for (size_t i = 0; exists && i <= types->count; i++) {
        const struct table_type *type = i > 0 ? types->all[i - 1] : NULL;
        char *folder = type ? path_join(root, type->key) : xstrdup(root);
        add_folder(catalog, folder,
                   (struct catalog_entry){.tree = tree, .type = type, .origin = origin});
        free(folder);
    }
    free(root);
}

struct catalog catalog_list(struct table_types types)
{
    struct catalog catalog = {0};
    const char *search = getenv("NINEGRID_TABLES");
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    for (struct span rest = span_of(search ? search : ""), root; span_split(&rest, ':', &root);)
        if (root.len > 0)
            add_root(&catalog, &disk, xstrndup(root.data, root.len), &types, ORIGIN_USER);
    if (data_home && *data_home)
        add_root(&catalog, &disk, path_join(data_home, "ninegrid/tables"), &types, ORIGIN_USER);
    else if (home && *home)
        add_root(&catalog, &disk, path_join(home, ".local/share/ninegrid/tables"), &types,
                 ORIGIN_USER);
    add_root(&catalog, &disk, catalog_shipped_folder(), &types, ORIGIN_SHIPPED);
    if (types.settings_file) {
        char *folder = path_folder(types.settings_file->path);
        add_root(&catalog, types.settings_file->tree, path_join(folder, "tables"), &types,
                 ORIGIN_PROJECT);
        free(folder);
    }
    add_root(&catalog, &disk, xstrdup("tables"), &types, ORIGIN_PROJECT);
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        free(catalog->entries[i].name);
        free(catalog->entries[i].path);
    }
    free(catalog->entries);
    *catalog = (struct catalog){0};
}

struct table *catalog_load(const struct catalog_entry *entry, struct table_types types,
                           struct diag *diag)
{
    struct table *table =
        table_load((struct listed_file){entry->tree, entry->path, false}, entry->name, types, diag);
    if (table)
        table->shipped = entry->origin == ORIGIN_SHIPPED;
    return table;
}

/* Whether ENTRY is of the wanted type. A faulty file counts too, so that its error is reported. */
static bool has_wanted_type(const struct catalog_entry *entry, struct table_types types)
{
    const struct table_type *wanted = types.wanted;
    if (!wanted || entry->type)
        return !wanted || entry->type == wanted;
    struct diag ignored;
    types.wanted = NULL;
    struct table *table = catalog_load(entry, types, &ignored);
    const bool fits = !table || table->type == wanted;
    table_free(table);
    return fits;
}

static const struct catalog_entry *find(const struct catalog *catalog, const char *name,
                                        struct table_types types)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].name, name) == 0 &&
            has_wanted_type(&catalog->entries[i], types))
            return &catalog->entries[i];
    return NULL;
}

static void refuse_unknown(const struct catalog *catalog, const char *name,
                           struct table_types types, struct diag *diag)
{
    struct buf known = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_entry *entry = &catalog->entries[i];
        if (find(catalog, entry->name, types) == entry)
            buf_printf(&known, "%s%s", known.len ? ", " : "the known ones are ", entry->name);
    }
    diag_set(diag, NOWHERE, "no table%s%s is called '%s'; %s", types.wanted ? " of " : "",
             types.wanted ? types.wanted->key : "", excerpt(span_of(name)).text,
             known.len ? known.data : "the shipped tables are missing from " TABLES_DIR);
    buf_free(&known);
}

static struct table *open_by_path(const char *name, struct table_types types,
                                  const struct source_position *named_at, struct diag *diag)
{
    char *folder = path_folder(named_at && name[0] != '/' ? named_at->file : "");
    char *path = path_join(folder, name);
    struct table *table = table_load(
        (struct listed_file){named_at ? named_at->tree : &disk, path, false}, name, types, diag);
    free(path);
    free(folder);
    return table;
}

/*
 * Called when DIAG says that no table is called NAME. If a file has that name, it is converted, or
 * DIAG is extended to mention it.
 */
static struct table *try_as_file(const char *name, struct table_types types,
                                 const struct source_position *named_at, struct diag *diag)
{
    struct diag fault;
    struct table *table = open_by_path(name, types, named_at, &fault);
    if (table && !types.converting) {
        diag_prefix(diag, "write ./%s for the file; ", name);
        table_free(table);
        return NULL;
    }
    if (!table && (fault.at.line > 0 || (types.converting && path_exists(name))))
        *diag = fault;
    return table;
}

/* A table in a project's tables/ that is not used, because another of its name is found first. */
struct hidden_table {
    char *user; /* the name of the table that was asked for, which may extend the one found */
    char *path;
    char *warning;
    bool warned;
};

/* Tables are loaded before it is known which are needed, so the warnings wait here until then. */
static struct {
    pthread_mutex_t lock;
    struct hidden_table *items;
    atomic_size_t count;
} hidden = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void note_if_hidden(const struct catalog_entry *entry, const struct table *used,
                           struct table_types types)
{
    if (entry->origin != ORIGIN_PROJECT || strcmp(entry->name, used->name) != 0 ||
        (entry->type && entry->type != used->type) ||
        (entry->tree == used->tree && tree_same_file(used->tree, entry->path, used->path)))
        return;
    /* If ENTRY extends the table that hides it, loading it comes back here. */
    for (const struct table *child = types.child; child; child = child->child)
        if (strcmp(child->path, entry->path) == 0)
            return;
    struct diag ignored;
    types.wanted = NULL;
    struct table *other = catalog_load(entry, types, &ignored);
    const bool differs =
        other ? other->type == used->type && !table_equal(other, used) : entry->type != NULL;
    table_free(other);
    if (!differs)
        return;
    const struct table *user = used;
    while (user->child)
        user = user->child;
    struct buf warning = {0};
    buf_printf(&warning,
               "this table is not used, because the name %s is found first at %s; to use it, give "
               "its path, as in --%s",
               used->name, used->path, used->type->key);
    shell_add_path(&warning, entry->path);
    pthread_mutex_lock(&hidden.lock);
    hidden.items = array_grow(hidden.items, hidden.count, sizeof *hidden.items);
    hidden.items[hidden.count++] =
        (struct hidden_table){xstrdup(user->name), xstrdup(entry->path), warning.data, false};
    pthread_mutex_unlock(&hidden.lock);
}

void catalog_warn_if_hidden(const char *name, const struct sink *sink)
{
    if (hidden.count == 0)
        return;
    pthread_mutex_lock(&hidden.lock);
    struct hidden_table *const end = hidden.items + hidden.count;
    for (const struct hidden_table *item = hidden.items; item < end; item++) {
        if (item->warned || strcmp(item->user, name) != 0)
            continue;
        sink_warn(sink, item->path, "%s", item->warning);
        for (struct hidden_table *same = hidden.items; same < end; same++)
            same->warned |= strcmp(same->path, item->path) == 0 ||
                            tree_same_file(&disk, same->path, item->path);
    }
    pthread_mutex_unlock(&hidden.lock);
}

static struct table *open_by_name(const char *name, struct table_types types,
                                  const struct source_position *named_at, struct diag *diag)
{
    struct catalog catalog = catalog_list(types);
    const struct catalog_entry *entry = find(&catalog, name, types);
    struct table *table = NULL;
    /* A parent of the wrong kind is loaded all the same, so that the error says what it is. */
    if (!entry && types.child)
        entry = find(&catalog, name, (struct table_types){0});
    if (!entry) {
        refuse_unknown(&catalog, name, types, diag);
        table = try_as_file(name, types, named_at, diag);
    } else if ((table = catalog_load(entry, types, diag))) {
        while (++entry < catalog.entries + catalog.count)
            note_if_hidden(entry, table, types);
    }
    catalog_free(&catalog);
    return table;
}

/* A missing or unreadable table is reported at the line that names it. */
static void report_at_name(const struct source_position *named_at, struct diag *diag)
{
    if (diag->file[0])
        diag_prefix(diag, "%s: ", diag->file);
    diag->file[0] = '\0';
    diag->at = named_at->at;
    diag_set_file(diag, named_at->file);
}

struct table *catalog_open(const char *name, struct table_types types,
                           const struct source_position *named_at, struct diag *diag)
{
    struct table *table = strchr(name, '/') || catalog_is_yaml(name)
                              ? open_by_path(name, types, named_at, diag)
                              : open_by_name(name, types, named_at, diag);
    if (!table && named_at && diag->at.line == 0)
        report_at_name(named_at, diag);
    return table;
}

static struct table *open_for_a_case(const char *name, const struct table_type *type,
                                     struct diag *diag)
{
    const struct table_types types = {.all = {type}, .count = 1, .wanted = type};
    struct table *table = catalog_open(name, types, NULL, diag);
    if (!table) {
        struct buf cause = {0};
        diag_add_line(diag, &cause);
        diag_set(diag, NOWHERE, "cannot use the table %s: %s", name, buf_string(&cause));
        buf_free(&cause);
    }
    return table;
}

const struct table *catalog_keep(const char *name, const struct table_type *type, struct diag *diag)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct table **kept;
    static size_t count;
    struct table *table = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count && !table; i++)
        if (kept[i]->type == type && strcmp(kept[i]->name, name) == 0)
            table = kept[i];
    if (!table && (table = open_for_a_case(name, type, diag))) {
        kept = array_grow(kept, count, sizeof(struct table *));
        kept[count++] = table;
    }
    pthread_mutex_unlock(&lock);
    return table;
}
