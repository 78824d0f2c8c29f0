#include "tables/catalog.h"

#include "base/message.h"
#include "base/utf8.h"
#include "files/path.h"

#include <dirent.h>
#include <stdlib.h>

bool catalog_is_yaml(const char *name)
{
    return span_ends_with(span_of(name), ".yaml") || span_ends_with(span_of(name), ".yml");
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

static void add_folder(struct catalog *catalog, const char *folder, enum table_kind kind,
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
            .kind = kind,
            .shipped = shipped,
        };
        free(files[i]);
    }
    free(files);
    if (count > 0)
        qsort(catalog->entries + catalog->count - count, (size_t)count, sizeof *catalog->entries,
              by_name);
}

/* Adds the tables in PLACE and in its folder for each kind, then frees PLACE. */
static void add_place(struct catalog *catalog, char *place, bool shipped)
{
    add_folder(catalog, place, TABLE_ANY, shipped);
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++) {
        char *folder = path_join(place, table_kind_name(kind));
        add_folder(catalog, folder, kind, shipped);
        free(folder);
    }
    free(place);
}

struct catalog catalog_list(void)
{
    struct catalog catalog = {0};
    const char *search = getenv("NINEGRID_TABLES");
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    for (struct span rest = span_of(search ? search : ""), place; span_split(&rest, ':', &place);)
        if (place.len > 0)
            add_place(&catalog, xstrndup(place.data, place.len), false);
    if (data_home && *data_home)
        add_place(&catalog, path_join(data_home, "ninegrid/tables"), false);
    else if (home && *home)
        add_place(&catalog, path_join(home, ".local/share/ninegrid/tables"), false);
    add_place(&catalog, catalog_shipped_folder(), true);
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

/* Whether ENTRY may be of KIND. A broken file may be, so that its fault is reported. */
static bool may_be(const struct catalog_entry *entry, enum table_kind kind)
{
    if (kind == TABLE_ANY || entry->kind != TABLE_ANY)
        return kind == TABLE_ANY || entry->kind == kind;
    struct diag ignored;
    struct table *table = table_load(entry->path, entry->name, TABLE_ANY, &ignored);
    const bool fits = !table || table->kind == kind;
    table_free(table);
    return fits;
}

static const struct catalog_entry *find(const struct catalog *catalog, const char *name,
                                        enum table_kind kind)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].name, name) == 0 && may_be(&catalog->entries[i], kind))
            return &catalog->entries[i];
    return NULL;
}

static void say_at(const struct mention *mention, const char *text)
{
    if (!mention) {
        say("%s", text);
        return;
    }
    char *place = xasprintf("%s:%zu:%zu", mention->file, mention->at.line, mention->at.column);
    say_about(place, "%s", text);
    free(place);
}

static void say_unknown(const struct catalog *catalog, const char *name, enum table_kind kind,
                        const struct mention *mention)
{
    struct buf text = {0};
    buf_printf(&text, "no table%s%s is called '%s'", kind == TABLE_ANY ? "" : " of ",
               kind == TABLE_ANY ? "" : table_kind_name(kind), excerpt(span_of(name)).text);
    size_t known = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_entry *entry = &catalog->entries[i];
        if (find(catalog, entry->name, kind) == entry)
            buf_printf(&text, "%s%s", known++ ? ", " : "; the known ones are ", entry->name);
    }
    if (known == 0)
        buf_printf(&text, "; the shipped tables are missing from %s", TABLES_DIR);
    say_at(mention, buf_string(&text));
    buf_free(&text);
}

static struct table *load(const char *path, const char *name, enum table_kind kind,
                          const struct mention *mention)
{
    struct diag diag;
    struct table *table = table_load(path, name, kind, &diag);
    if (!table && diag.at.line == 0 && mention) {
        char *text = xasprintf("%s: %s", path, diag.text);
        say_at(mention, text);
        free(text);
    } else if (!table) {
        say_diag(path, "", &diag);
    }
    return table;
}

struct table *catalog_open(const char *name, enum table_kind kind, const struct mention *mention)
{
    struct table *table = NULL;
    if (strchr(name, '/') || catalog_is_yaml(name)) {
        char *folder = path_folder(mention && name[0] != '/' ? mention->file : "");
        char *path = path_join(folder, name);
        table = load(path, name, kind, mention);
        free(path);
        free(folder);
        return table;
    }
    struct catalog catalog = catalog_list();
    const struct catalog_entry *entry = find(&catalog, name, kind);
    if (!entry)
        say_unknown(&catalog, name, kind, mention);
    else if ((table = load(entry->path, name, kind, mention)))
        table->shipped = entry->shipped;
    catalog_free(&catalog);
    return table;
}
