/*
 * A name is looked up from the place where it is written, and the nearest table wins. The search
 * path is a list of roots:
 *
 *     1. each folder in NINEGRID_TABLES
 *     2. for `extends`, the folder of the table that has it
 *     3. tables/ in the place, and then in each folder above it, continuing outside an archive
 *     4. the user's tables, and then the shipped ones
 *     5. tables/ in the current folder, unless a lock can stand in for the table
 *
 * A table is in a root itself, or in the root's subfolder for its type. A look-up asks for those
 * files by name, so its cost does not depend on how many other files a root has.
 */
#include "tables/catalog.h"

#include "base/set.h"
#include "files/listing.h"
#include "files/path.h"
#include "text/utf8.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

bool catalog_is_path(const char *name)
{
    return strchr(name, '/') || catalog_is_yaml(name);
}

bool catalog_is_yaml(const char *name)
{
    return span_ends_with_nocase(span_of(name), ".yaml") ||
           span_ends_with_nocase(span_of(name), ".yml");
}

char *catalog_shipped_folder(void)
{
    return path_of_shipped(".tables", TABLES_DIR, "../share/ninegrid/tables");
}

/* The search path */

/* Its entries are the roots that exist, and have no names. */
struct search_path {
    struct catalog roots;
    char *shipped;
};

static void add_entry(struct catalog *catalog, struct catalog_entry entry)
{
    catalog->entries = array_grow(catalog->entries, catalog->count, sizeof entry);
    catalog->entries[catalog->count++] = entry;
}

static bool has_root(const struct search_path *search, const struct tree *tree, const char *path)
{
    for (size_t i = 0; i < search->roots.count; i++) {
        const struct catalog_entry *root = &search->roots.entries[i];
        if (root->tree == tree && tree_same_file(tree, root->path, path))
            return true;
    }
    return false;
}

/* Adds the folder PATH, which this frees. */
static void add_root(struct search_path *search, const struct tree *tree, char *path,
                     enum table_origin origin)
{
    if (!tree_is_folder(tree, path) || has_root(search, tree, path)) {
        free(path);
        return;
    }
    /* In the source tree, the project's tables are the shipped ones. */
    if (origin == ORIGIN_PROJECT && tree == &disk && tree_same_file(tree, path, search->shipped))
        origin = ORIGIN_SHIPPED;
    add_entry(&search->roots, (struct catalog_entry){.tree = tree, .path = path, .origin = origin});
}

static void add_project_root(struct search_path *search, const struct tree *tree, const char *real)
{
    add_root(search, tree, tree == &disk ? path_from_here(real) : xstrdup(real), ORIGIN_PROJECT);
}

static void add_roots_above(struct search_path *search, struct listed_file place)
{
    const char *const top = place.tree->top;
    const size_t top_length = top ? strlen(top) : 0;
    struct span folder = span_trim_end(span_of(place.path), "/");
    for (;;) {
        char *root = xasprintf("%.*s/" TABLES_FOLDER, (int)folder.len, folder.data);
        add_project_root(search, place.tree, root);
        free(root);
        if (folder.len <= top_length)
            break;
        folder = span_between(folder.data, memrchr(folder.data, '/', folder.len));
    }
    if (!top)
        return;
    struct diag ignored;
    char *outside = path_folder(top);
    char *real = tree_real_path(&disk, outside, &ignored);
    if (real)
        add_roots_above(search, disk_file(real));
    free(real);
    free(outside);
}

static void add_user_root(struct search_path *search)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data_home && *data_home)
        add_root(search, &disk, path_join(data_home, "ninegrid/tables"), ORIGIN_USER);
    else if (home && *home)
        add_root(search, &disk, path_join(home, ".local/share/ninegrid/tables"), ORIGIN_USER);
}

static struct search_path search_path_from(struct listed_file place, struct table_types types)
{
    struct search_path search = {.shipped = catalog_shipped_folder()};
    const char *variable = getenv("NINEGRID_TABLES");
    for (struct span rest = span_of(variable ? variable : ""), root; span_split(&rest, ':', &root);)
        if (root.len > 0)
            add_root(&search, &disk, xstrndup(root.data, root.len), ORIGIN_USER);
    if (place.path && types.child)
        add_project_root(&search, place.tree, place.path);
    if (place.path)
        add_roots_above(&search, place);
    add_user_root(&search);
    add_root(&search, &disk, xstrdup(search.shipped), ORIGIN_SHIPPED);
    if (!types.locked)
        add_root(&search, &disk, xstrdup(TABLES_FOLDER), ORIGIN_CURRENT_FOLDER);
    return search;
}

static void search_path_free(struct search_path *search)
{
    catalog_free(&search->roots);
    free(search->shipped);
}

/* Returns the real folder of the file of NAMED_AT, or the current one. NULL if that is unknown. */
static char *place_of(const struct source_position *named_at)
{
    struct diag ignored;
    if (!named_at)
        return tree_real_path(&disk, "", &ignored);
    char *real = tree_real_path(named_at->tree, named_at->file, &ignored);
    char *folder = real ? path_folder(real) : NULL;
    free(real);
    return folder;
}

/* Listing the tables */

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
        add_entry(catalog, model);
    }
    listing_free(&listing);
    if (catalog->count > first)
        qsort(catalog->entries + first, catalog->count - first, sizeof model, by_name);
}

static struct catalog list_roots(const struct search_path *search, const struct table_types *types)
{
    struct catalog catalog = {0};
    for (size_t i = 0; i < search->roots.count; i++) {
        const struct catalog_entry *root = &search->roots.entries[i];
        add_folder(&catalog, root->path, *root);
        for (size_t j = 0; j < types->count; j++) {
            struct catalog_entry model = *root;
            model.type = types->all[j];
            char *folder = path_join(root->path, model.type->key);
            add_folder(&catalog, folder, model);
            free(folder);
        }
    }
    return catalog;
}

struct catalog catalog_list(struct table_types types)
{
    char *here = place_of(NULL);
    struct search_path search = search_path_from(disk_file(here), types);
    const struct catalog catalog = list_roots(&search, &types);
    search_path_free(&search);
    free(here);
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
    if (table) {
        table->shipped = entry->origin == ORIGIN_SHIPPED;
        table->by_current_folder = entry->origin == ORIGIN_CURRENT_FOLDER;
    }
    return table;
}

/* Finding a table by its name */

/* An extension can have any letter case. Trying each costs less than listing a large folder. */
static const char *const extensions[] = {".YAML", ".YAMl", ".YAmL", ".YAml", ".YML", ".YMl",
                                         ".YaML", ".YaMl", ".YamL", ".Yaml", ".YmL", ".Yml",
                                         ".yAML", ".yAMl", ".yAmL", ".yAml", ".yML", ".yMl",
                                         ".yaML", ".yaMl", ".yamL", ".yaml", ".ymL", ".yml"};

/* Adds the files for the table NAME that are in FOLDER. MODEL has their other members. */
static void add_files_called(struct catalog *found, const char *name, const char *folder,
                             struct catalog_entry model)
{
    struct buf path = {0};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        buf_clear(&path);
        buf_add_string(&path, folder);
        path_push(&path, name);
        buf_add_string(&path, extensions[i]);
        if (!is_table_file(path_name(path.data)) || !tree_has(model.tree, path.data))
            continue;
        model.name = xstrdup(name);
        model.path = xstrdup(path.data);
        add_entry(found, model);
    }
    buf_free(&path);
}

/* Adds the files in ROOT that could be the wanted table called NAME. */
static void add_candidates(struct catalog *found, const char *name, struct catalog_entry root,
                           const struct table_types *types)
{
    add_files_called(found, name, root.path, root);
    for (size_t i = 0; i < types->count; i++) {
        root.type = types->all[i];
        if (types->wanted && root.type != types->wanted)
            continue;
        char *folder = path_join(root.path, root.type->key);
        if (tree_is_folder(root.tree, folder))
            add_files_called(found, name, folder, root);
        free(folder);
    }
}

bool catalog_has_in(const char *name, struct table_types types, struct listed_file place)
{
    struct catalog found = {0};
    char *root = path_join(place.path, TABLES_FOLDER);
    add_candidates(&found, name, (struct catalog_entry){.tree = place.tree, .path = root}, &types);
    const bool has = found.count > 0;
    catalog_free(&found);
    free(root);
    return has;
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

/* Whether the file of TABLE is called NAME, apart from its extension. */
static bool is_called(const struct table *table, const char *name)
{
    const char *const file = path_name(table->path);
    return span_equal(span_between(file, path_extension(file)), span_of(name));
}

/* Whether ENTRY is a table that is asking for the one that it hides, by extending its own name. */
static bool is_asking(const struct catalog_entry *entry, const struct table *child)
{
    for (; child && is_called(child, entry->name); child = child->child)
        if (child->tree == entry->tree && tree_same_file(child->tree, child->path, entry->path))
            return true;
    return false;
}

/*
 * Whether the lock was made with a table that hid the shipped ENTRY. If the search gets as far as
 * ENTRY, that table is missing, as it is when a folder is copied out of its project.
 */
static bool was_hidden(const struct catalog_entry *entry, struct table_types types)
{
    if (entry->origin != ORIGIN_SHIPPED || !types.locked)
        return false;
    if (types.child && is_called(types.child, entry->name))
        return false;
    return strings_have(&types.locked->hiding_parents, entry->name);
}

static const struct catalog_entry *find(const struct catalog *catalog, const char *name,
                                        struct table_types types)
{
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_entry *entry = &catalog->entries[i];
        if (strcmp(entry->name, name) != 0 || is_asking(entry, types.child))
            continue;
        if (!was_hidden(entry, types) && has_wanted_type(entry, types))
            return entry;
    }
    return NULL;
}

/* Loads ENTRY, which is the first of its name in CATALOG. */
static struct table *load_first(const struct catalog *catalog, const struct catalog_entry *entry,
                                struct table_types types, struct diag *diag)
{
    struct table *table = catalog_load(entry, types, diag);
    for (size_t i = 0; table && !table->shipped && i < catalog->count; i++) {
        const struct catalog_entry *other = &catalog->entries[i];
        if (other->origin == ORIGIN_SHIPPED && strcmp(other->name, entry->name) == 0)
            table->hides_shipped |= !tree_same_file(&disk, other->path, entry->path);
    }
    return table;
}

static void refuse_unknown(const struct search_path *search, const char *name,
                           struct table_types types, struct diag *diag)
{
    /* If a lock stands in, nobody reads the error, and listing the tables would be wasted. */
    struct catalog all = types.locked ? (struct catalog){0} : list_roots(search, &types);
    struct strings names = {0};
    struct buf known = {0};
    for (size_t i = 0; i < all.count && known.len < sizeof diag->text; i++) {
        const struct catalog_entry *entry = &all.entries[i];
        if (strings_have(&names, entry->name) || !has_wanted_type(entry, types))
            continue;
        strings_add(&names, entry->name);
        buf_printf(&known, "%s%s", known.len ? ", " : "; the known ones are ", entry->name);
    }
    if (known.len == 0 && !types.locked)
        buf_add_string(&known, "; the shipped tables are missing from " TABLES_DIR);
    diag_set(diag, NOWHERE, "is called '%s'%s", excerpt(span_of(name)).text, buf_string(&known));
    if (types.wanted)
        diag_prefix(diag, "of %s ", types.wanted->key);
    diag_prefix(diag, "no table ");
    diag->error = ENOENT;
    buf_free(&known);
    strings_free(&names);
    catalog_free(&all);
}

/* Looks among every kind of table, so that the error for a parent of the wrong kind can say so. */
static struct table *open_any_kind(const char *name, struct table_types types,
                                   const struct search_path *search, struct diag *diag)
{
    struct table_types any_type = types;
    any_type.wanted = NULL;
    struct catalog all = {0};
    for (size_t i = 0; i < search->roots.count; i++)
        add_candidates(&all, name, search->roots.entries[i], &any_type);
    const struct catalog_entry *entry = find(&all, name, types);
    if (!entry && types.child)
        entry = find(&all, name, (struct table_types){.locked = types.locked});
    struct table *table = NULL;
    if (entry)
        table = load_first(&all, entry, types, diag);
    else
        refuse_unknown(search, name, types, diag);
    catalog_free(&all);
    return table;
}

struct table *catalog_open_in(const char *name, struct table_types types, struct listed_file place,
                              struct diag *diag)
{
    struct search_path search = search_path_from(place, types);
    struct catalog candidates = {0};
    for (size_t i = 0; i < search.roots.count; i++)
        add_candidates(&candidates, name, search.roots.entries[i], &types);
    const struct catalog_entry *entry = find(&candidates, name, types);
    struct table *table = entry ? load_first(&candidates, entry, types, diag)
                                : open_any_kind(name, types, &search, diag);
    catalog_free(&candidates);
    search_path_free(&search);
    return table;
}

bool catalog_find_file(const char *path, struct listed_file place, struct catalog_entry *found)
{
    struct search_path search = search_path_from(place, (struct table_types){0});
    bool exists = false;
    for (size_t i = 0; !exists && i < search.roots.count; i++) {
        *found = search.roots.entries[i];
        found->path = path_join(found->path, path);
        exists = tree_has(found->tree, found->path);
        if (!exists)
            free(found->path);
    }
    search_path_free(&search);
    return exists;
}

/* Opening a table by its name or its path */

/*
 * Returns where the path NAME in the file of NAMED_AT leads. If that file is a link, the path is
 * from the link's target, or from the link itself if it leads to a file only from there.
 */
static char *path_from(const struct source_position *named_at, const char *name)
{
    if (!named_at || name[0] == '/')
        return xstrdup(name);
    char *folder = path_folder(named_at->file);
    char *path = path_join(folder, name);
    char *place = place_of(named_at);
    if (place && !tree_same_file(named_at->tree, folder, place)) {
        char *from_target = path_join(place, name);
        if (tree_has(named_at->tree, from_target)) {
            free(path);
            path = xstrdup(from_target);
        }
        free(from_target);
    }
    free(place);
    free(folder);
    return path;
}

static struct table *open_by_path(const char *name, struct table_types types,
                                  const struct source_position *named_at, struct diag *diag)
{
    const struct tree *tree = named_at ? named_at->tree : &disk;
    char *path = path_from(named_at, name);
    struct table *table = table_load((struct listed_file){tree, path, false}, name, types, diag);
    struct identity identity;
    if (!table && !tree_identify(tree, path, &identity) && diag->error != EACCES)
        diag->error = ENOENT;
    free(path);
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
    char *folder = place_of(named_at);
    const struct listed_file place = {named_at ? named_at->tree : &disk, folder, false};
    struct table *table = catalog_open_in(name, types, place, diag);
    free(folder);
    const bool is_unknown = !table && !diag->file[0];
    return is_unknown && !types.locked ? try_as_file(name, types, named_at, diag) : table;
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
    struct table *table = catalog_is_path(name) ? open_by_path(name, types, named_at, diag)
                                                : open_by_name(name, types, named_at, diag);
    if (!table && named_at && diag->at.line == 0)
        report_at_name(named_at, diag);
    return table;
}

static struct table_types only_type(const struct table_type *type)
{
    return (struct table_types){.all = {type}, .count = 1, .wanted = type};
}

bool catalog_equals_default(const struct table *table)
{
    const struct table_type *type = table->type;
    char *folder = catalog_shipped_folder();
    char *path = xasprintf("%s/%s/%s.yaml", folder, type->key, type->default_name);
    struct diag ignored;
    struct table *shipped = table_load(disk_file(path), "", only_type(type), &ignored);
    const bool equal = shipped && table_equal(table, shipped);
    table_free(shipped);
    free(path);
    free(folder);
    return equal;
}

static struct table *open_for_a_case(const char *name, const struct table_type *type,
                                     struct listed_file place, struct diag *diag)
{
    struct table *table = catalog_open_in(name, only_type(type), place, diag);
    if (!table) {
        struct buf cause = {0};
        diag_add_line(diag, &cause);
        diag_set(diag, NOWHERE, "cannot use the table %s: %s", name, buf_string(&cause));
        buf_free(&cause);
    }
    return table;
}

const struct table *catalog_keep(const char *name, const struct table_type *type,
                                 struct listed_file place, struct diag *diag)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct set kept;
    char *key = xasprintf("%s/%s/%s", place.path ? place.path : "", type->key, name);
    pthread_mutex_lock(&lock);
    struct table **slot = set_add(&kept, span_of(key), sizeof(struct table *), NULL);
    if (!*slot)
        *slot = open_for_a_case(name, type, place, diag);
    const struct table *table = *slot;
    pthread_mutex_unlock(&lock);
    free(key);
    return table;
}
