#include "tables/catalog.h"

#include "files/path.h"
#include "text/utf8.h"

#include <dirent.h>
#include <pthread.h>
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

static int is_table_file(const struct dirent *entry)
{
    const char *name = entry->d_name;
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

static void add_folder(struct catalog *catalog, const char *folder, const struct table_type *type,
                       bool shipped)
{
    struct dirent **files = NULL;
    const int count = scandir(folder, &files, is_table_file, NULL);
    for (int i = 0; i < count; i++) {
        const char *name = files[i]->d_name;
        catalog->entries = array_grow(catalog->entries, catalog->count, sizeof *catalog->entries);
        catalog->entries[catalog->count++] = (struct catalog_entry){
            .name = xstrndup(name, (size_t)(path_extension(name) - name)),
            .path = path_join(folder, name),
            .type = type,
            .shipped = shipped,
        };
        free(files[i]);
    }
    free(files);
    if (count > 0)
        qsort(catalog->entries + catalog->count - count, (size_t)count, sizeof *catalog->entries,
              by_name);
}

/* Adds the tables in ROOT and in its subfolder for each type, and then frees ROOT. */
static void add_root(struct catalog *catalog, char *root, const struct table_types *types,
                     bool shipped)
{
    add_folder(catalog, root, NULL, shipped);
    for (size_t i = 0; i < types->count; i++) {
        char *folder = path_join(root, types->all[i]->key);
        add_folder(catalog, folder, types->all[i], shipped);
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
            add_root(&catalog, xstrndup(root.data, root.len), &types, false);
    if (data_home && *data_home)
        add_root(&catalog, path_join(data_home, "ninegrid/tables"), &types, false);
    else if (home && *home)
        add_root(&catalog, path_join(home, ".local/share/ninegrid/tables"), &types, false);
    add_root(&catalog, catalog_shipped_folder(), &types, true);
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

/* Whether ENTRY is of the wanted type. A faulty file counts too, so that its error is reported. */
static bool has_wanted_type(const struct catalog_entry *entry, struct table_types types)
{
    const struct table_type *wanted = types.wanted;
    if (!wanted || entry->type)
        return !wanted || entry->type == wanted;
    struct diag ignored;
    types.wanted = NULL;
    struct table *table = table_load(disk_file(entry->path), entry->name, types, &ignored);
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

static struct table *open_by_name(const char *name, struct table_types types,
                                  const struct source_position *named_at, struct diag *diag)
{
    struct catalog catalog = catalog_list(types);
    const struct catalog_entry *entry = find(&catalog, name, types);
    struct table *table = NULL;
    if (!entry) {
        refuse_unknown(&catalog, name, types, diag);
        table = try_as_file(name, types, named_at, diag);
    } else if ((table = table_load(disk_file(entry->path), name, types, diag))) {
        table->shipped = entry->shipped;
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
