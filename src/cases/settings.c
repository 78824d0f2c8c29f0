#include "cases/settings.h"

#include "cases/patterns.h"
#include "files/path.h"
#include "files/transaction.h"
#include "tables/catalog.h"
#include "tables/yaml.h"

#include <errno.h>
#include <stdlib.h>

enum { MAX_KEYS = 2 * MAX_SOLVERS + 5 };

/* The keys of a settings file, and what one file has for each. */
struct entries {
    const char *keys[MAX_KEYS];
    const struct node *values[MAX_KEYS];
    size_t count;
};

static bool read_entries(const struct node *root, struct entries *entries, struct diag *diag)
{
    size_t count = 0;
    for (size_t i = 0; solvers[i]; i++) {
        entries->keys[count++] = solvers[i]->table_type->key;
        if (solvers[i]->option)
            entries->keys[count++] = solvers[i]->option->key;
    }
    entries->keys[count++] = "solver";
    entries->keys[count++] = "weight";
    entries->keys[count++] = "pair";
    entries->keys[count++] = "encoding";
    entries->keys[count++] = "format";
    entries->count = count;
    return fields_check_format(root, diag) &&
           fields_read(root, entries->keys, count, entries->values, diag);
}

static const struct node *value_of(const struct entries *entries, const char *key)
{
    for (size_t i = 0; i < entries->count; i++)
        if (strcmp(entries->keys[i], key) == 0)
            return entries->values[i];
    return NULL;
}

static bool read_number(const struct node *node, unsigned most, struct chosen_number *number,
                        struct diag *diag)
{
    uint64_t value = 0;
    if (node && !field_number(node, most, &value, diag))
        return false;
    *number = (struct chosen_number){.chosen = node != NULL, .value = (unsigned)value};
    return true;
}

static bool read_for_solver(const struct entries *entries, const struct solver *solver,
                            struct solver_overrides *overrides, struct diag *diag)
{
    const struct node *table = value_of(entries, solver->table_type->key);
    if (table) {
        if (!field_is_text(table, "the name or the path of a table", diag))
            return false;
        overrides->table = table->text;
        overrides->table_at = table->at;
    }
    const struct solver_option *option = solver->option;
    return !option ||
           read_number(value_of(entries, option->key), option->most, &overrides->option, diag);
}

bool overrides_read(const struct node *root, struct overrides *overrides, struct diag *diag)
{
    struct entries entries;
    *overrides = (struct overrides){0};
    if (!read_entries(root, &entries, diag))
        return false;
    for (size_t i = 0; solvers[i]; i++)
        if (!read_for_solver(&entries, solvers[i], &overrides->of[i], diag))
            return false;
    const struct node *solver = value_of(&entries, "solver");
    if (solver && !(overrides->solver = solver_named(span_of(solver->text))))
        return node_fail(solver, solver_names().text, diag);
    const struct node *pair = value_of(&entries, "pair");
    if (pair && pair_pattern_fault(pair->text))
        return node_fail(pair, pair_pattern_fault(pair->text), diag);
    overrides->pair = pair ? pair->text : NULL;
    const struct node *encoding = value_of(&entries, "encoding");
    if (encoding && !encoding_is_known(encoding->text))
        return node_fail(encoding, ENCODING_NAMES, diag);
    overrides->encoding = encoding ? encoding->text : NULL;
    return read_number(value_of(&entries, "weight"), MAX_WEIGHT, &overrides->weight, diag);
}

struct dir_settings *settings_share(struct dir_settings *settings)
{
    settings->users++;
    return settings;
}

void settings_release(struct dir_settings *settings)
{
    while (settings && --settings->users == 0) {
        struct dir_settings *outer = settings->outer;
        for (size_t i = 0; solvers[i]; i++) {
            table_free(settings->own[i]);
            table_free(settings->chosen[i]);
        }
        lock_free(&settings->lock);
        free(settings->folder);
        free(settings->real_folder);
        free(settings->file);
        free(settings->pair);
        free(settings->encoding);
        free(settings);
        settings = outer;
    }
}

struct dir_settings settings_copy(const struct dir_settings *settings)
{
    struct dir_settings copy = {.solver = settings->solver,
                                .strict = settings->strict,
                                .weight = settings->weight,
                                .pair_from = settings->pair_from,
                                .encoding_from = settings->encoding_from,
                                .options = settings->options};
    memcpy(copy.rules, settings->rules, sizeof copy.rules);
    return copy;
}

const char *settings_encoding(const struct dir_settings *settings)
{
    if (settings->options->encoding)
        return settings->options->encoding;
    return settings->encoding_from ? settings->encoding_from->encoding : NULL;
}

/* The old rules */

struct rules settings_old_rules(const struct dir_settings *settings, const struct solver *solver)
{
    const size_t index = solver_index(solver);
    const struct stated_rules *stated = &settings->stated[index];
    struct rules rules = stated->rules;
    if (stated->lock_from) {
        const struct lock_entry *entry = &stated->lock_from->lock.of[index];
        rules.table = entry->table;
        rules.table_named = entry->name != NULL;
        rules.option = entry->option;
    }
    if (!rules.table)
        rules.table = settings->rules[index].table;
    rules.any_size = true;
    return rules;
}

bool settings_lack_a_lock(const struct dir_settings *settings, const struct solver *solver)
{
    const struct stated_rules *stated = &settings->stated[solver_index(solver)];
    if (stated->lock_from)
        return false;
    return !stated->rules.table || !rules_are_default(solver, &stated->rules);
}

struct dir_settings settings_as_made(const struct dir_settings *settings)
{
    struct dir_settings old = settings_copy(settings);
    for (size_t i = 0; solvers[i]; i++)
        old.rules[i] = settings_old_rules(settings, solvers[i]);
    old.fallback = settings;
    return old;
}

/* Choosing the rules of one puzzle */

static void use_option(struct rules *rules, struct chosen_number option)
{
    if (option.chosen) {
        rules->option = option.value;
        rules->option_chosen = true;
    }
}

/* Sets the rules that apply: the options over the stated rules. Fails if that leaves no table. */
static bool apply_options(struct dir_settings *settings, size_t index)
{
    const struct solver_overrides *options = &settings->options->of[index];
    struct rules *rules = &settings->rules[index];
    const struct table *from_option = rules->table;
    *rules = settings->stated[index].rules;
    use_option(rules, options->option);
    if (options->table) {
        rules->table = from_option;
        rules->table_named = true;
    }
    return rules->table != NULL;
}

struct dir_settings *settings_from_options(const struct overrides *options, struct diag *diag)
{
    struct dir_settings *settings = xmalloc(sizeof *settings);
    *settings = (struct dir_settings){
        .solver = options->solver,
        .strict = options->strict,
        .weight = 1,
        .options = options,
        .users = 1,
    };
    for (size_t i = 0; solvers[i]; i++) {
        const struct table_types types = solver_table_types(solvers[i]);
        settings->own[i] =
            catalog_open_in(types.wanted->default_name, types, disk_file(NULL), diag);
        settings->stated[i].rules = (struct rules){
            .table = settings->own[i],
            .option = solvers[i]->option ? solvers[i]->option->default_value : 0,
            .strict = options->strict,
            .find_table = catalog_keep,
        };
        if (options->of[i].table)
            settings->chosen[i] = catalog_open(options->of[i].table, types, NULL, diag);
        settings->rules[i].table = settings->chosen[i];
        if (!apply_options(settings, i)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

/* A folder that is being entered, and which of the files that matter it has. */
struct folder_files {
    const struct tree *tree;
    const char *path;
    const char *real_path;
    bool has_settings;
    bool has_lock;
    bool has_tables;
    bool has_transaction;
};

/* Returns the table of ENTRY if it was made from the one called NAME, which is NULL for none. */
static const struct table *locked_as(const struct lock_entry *entry, const char *name)
{
    if (!name || !entry->name)
        return name == entry->name ? entry->table : NULL;
    return strcmp(name, entry->name) == 0 ? entry->table : NULL;
}

static struct table *open_stated_table(const struct dir_settings *settings, const struct tree *tree,
                                       const struct solver_overrides *choice,
                                       struct table_types types, struct diag *diag)
{
    const struct source_position named_at = {tree, settings->file, choice->table_at};
    if (choice->table)
        return catalog_open(choice->table, types, &named_at, diag);
    const struct listed_file place = {tree, settings->real_folder, false};
    return catalog_open_in(types.wanted->default_name, types, place, diag);
}

/*
 * Loads the table that the folder states: the one in CHOICE, or else the default one. If that or a
 * table that it extends is missing, the lock stands in, unless what is left of them contradicts it.
 */
static void load_stated_table(struct dir_settings *settings, size_t index, const struct tree *tree,
                              const struct solver_overrides *choice, struct diag *diag)
{
    struct stated_rules *stated = &settings->stated[index];
    struct table_types types = solver_table_types(solvers[index]);
    const struct table *const locked = locked_as(&settings->lock.of[index], choice->table);
    types.locked = locked;
    struct table *table = open_stated_table(settings, tree, choice, types, diag);
    bool uses_lock = !table && diag->error == ENOENT;
    if (table && table->extends_lock) {
        uses_lock = table_equal(table, locked);
        table_free(table);
        types.locked = NULL;
        table = uses_lock ? NULL : open_stated_table(settings, tree, choice, types, diag);
    }
    settings->own[index] = table;
    stated->rules.table = uses_lock ? locked : table;
    if (!stated->rules.table && choice->table && strcmp(choice->table, LOCK_FILE) == 0) {
        diag_set(diag, choice->table_at,
                 "the %s are meant to be in " LOCK_FILE ", but are not; restore that file",
                 types.wanted->key);
        diag_set_file(diag, settings->file);
    }
    stated->rules.table_named = choice->table != NULL;
    stated->table_from = settings;
}

/* Whether the default table can be another one in this folder than in the folder above. */
static bool may_change_default(const struct dir_settings *settings, size_t index,
                               const struct folder_files *files)
{
    if (settings->stated[index].rules.table_named)
        return false;
    const struct table *locked = locked_as(&settings->lock.of[index], NULL);
    if (locked && locked->hiding_parents.count > 0)
        return true;
    const struct table_types types = solver_table_types(solvers[index]);
    const struct listed_file place = {files->tree, files->real_path, false};
    return files->has_tables && catalog_has_in(types.wanted->default_name, types, place);
}

static bool apply_to_solver(struct dir_settings *settings, size_t index,
                            const struct folder_files *files, const struct solver_overrides *choice,
                            struct diag *diag)
{
    struct stated_rules *stated = &settings->stated[index];
    if (files->has_tables)
        stated->rules.place = (struct listed_file){files->tree, settings->real_folder, false};
    if (choice->table || may_change_default(settings, index, files))
        load_stated_table(settings, index, files->tree, choice, diag);
    use_option(&stated->rules, choice->option);
    if (choice->option.chosen)
        stated->option_from = settings;
    if (settings->lock.of[index].table)
        stated->lock_from = settings;
    else if (choice->table || choice->option.chosen)
        stated->lock_from = NULL;
    return apply_options(settings, index);
}

/* Entering a folder */

/* Applies OVERRIDES, which are from the folder's settings file or are empty. */
static bool apply(struct dir_settings *settings, const struct folder_files *files,
                  const struct overrides *overrides, struct diag *diag)
{
    if (overrides->pair) {
        settings->pair = xstrdup(overrides->pair);
        settings->pair_from = settings;
    }
    if (overrides->encoding) {
        settings->encoding = xstrdup(overrides->encoding);
        settings->encoding_from = settings;
    }
    if (overrides->weight.chosen)
        settings->weight = overrides->weight.value;
    if (overrides->solver && !settings->options->solver)
        settings->solver = overrides->solver;
    for (size_t i = 0; solvers[i]; i++)
        if (!apply_to_solver(settings, i, files, &overrides->of[i], diag))
            return false;
    return true;
}

static bool read_lock(struct dir_settings *settings, const struct tree *tree, struct diag *diag)
{
    char *path = path_join(settings->folder, LOCK_FILE);
    struct file_reader reader = {0};
    const bool ok =
        tree_read((struct listed_file){tree, path, false}, YAML_MAX_MIB, &reader, diag) &&
        lock_parse(buf_span(&reader.bytes), path, &settings->lock, diag);
    if (!ok)
        diag_set_file(diag, path);
    file_reader_free(&reader);
    free(path);
    return ok;
}

/* Reads the settings file into ROOT, and into OVERRIDES, which then points into ROOT. */
static bool read_settings(struct dir_settings *settings, const struct tree *tree, struct node *root,
                          struct overrides *overrides, struct diag *diag)
{
    settings->file = path_join(settings->folder, SETTINGS_FILE);
    struct file_reader reader = {0};
    const bool ok =
        tree_read((struct listed_file){tree, settings->file, false}, YAML_MAX_MIB, &reader, diag) &&
        yaml_parse(buf_span(&reader.bytes), root, diag) && overrides_read(root, overrides, diag);
    file_reader_free(&reader);
    return ok || diag_in(diag, settings->file);
}

/* Sets ENCODING if FOLDER has a settings file that states one. */
static bool read_encoding(char *folder, char **encoding, struct diag *diag)
{
    char *path = path_join(folder, SETTINGS_FILE);
    const bool has_settings = tree_has(&disk, path);
    free(path);
    if (!has_settings)
        return true;
    struct dir_settings settings = {.folder = folder};
    struct node root = {0};
    struct overrides overrides = {0};
    const bool ok = read_settings(&settings, &disk, &root, &overrides, diag);
    if (ok && overrides.encoding)
        *encoding = xstrdup(overrides.encoding);
    node_free(&root);
    free(settings.file);
    return ok;
}

bool settings_find_encoding(const char *folder, char **encoding, struct diag *diag)
{
    *encoding = NULL;
    struct diag ignored;
    char *real = tree_real_path(&disk, folder, &ignored);
    bool ok = true;
    for (bool is_last = !real; ok && !is_last && !*encoding;) {
        ok = read_encoding(real, encoding, diag);
        is_last = strcmp(real, "/") == 0;
        char *const slash = strrchr(real, '/');
        slash[slash == real] = '\0';
    }
    free(real);
    return ok;
}

/* Returns new settings for FOLDER, which are the same as OUTER so far. */
static struct dir_settings *settings_inside(struct dir_settings *outer, const char *folder,
                                            const char *real_folder)
{
    struct dir_settings *settings = xmalloc(sizeof *settings);
    *settings = settings_copy(outer);
    memcpy(settings->stated, outer->stated, sizeof settings->stated);
    settings->outer = settings_share(outer);
    settings->folder = xstrdup(folder);
    settings->real_folder = xstrdup(real_folder);
    settings->users = 1;
    return settings;
}

/* Returns OUTER with FILES applied. */
static struct dir_settings *enter(struct dir_settings *outer, const struct folder_files *files,
                                  struct diag *diag)
{
    const char *swapping = outer->options->swapping;
    if (files->has_transaction && !(swapping && strcmp(swapping, files->real_path) == 0)) {
        transaction_refuse_unfinished(files->path, diag);
        return NULL;
    }
    if (!files->has_settings && !files->has_lock && !files->has_tables)
        return settings_share(outer);

    struct dir_settings *settings = settings_inside(outer, files->path, files->real_path);
    struct node root = {0};
    struct overrides overrides = {0};
    bool ok = !files->has_lock || read_lock(settings, files->tree, diag);
    if (ok && files->has_settings)
        ok = read_settings(settings, files->tree, &root, &overrides, diag);
    ok = ok && apply(settings, files, &overrides, diag);
    node_free(&root);
    if (ok)
        return settings;
    settings_release(settings);
    return NULL;
}

/* In a folder that cannot be searched this is false, and it is the cases that are reported. */
static bool has_file(const struct folder_files *files, const struct listing *listing,
                     const char *name)
{
    if (listing && !listing_find(listing, span_of(name)))
        return false;
    char *path = path_join(files->path, name);
    const bool has = tree_has(files->tree, path);
    free(path);
    return has;
}

/* LISTING may be NULL. With it, most folders need no system call. */
static struct folder_files look_in(const struct tree *tree, const char *path, const char *real_path,
                                   const struct listing *listing)
{
    struct folder_files files = {tree, path, .real_path = real_path};
    files.has_settings = has_file(&files, listing, SETTINGS_FILE);
    files.has_lock = has_file(&files, listing, LOCK_FILE);
    files.has_tables = has_file(&files, listing, TABLES_FOLDER);
    files.has_transaction = has_file(&files, listing, TRANSACTION_FOLDER);
    return files;
}

struct dir_settings *settings_enter(struct dir_settings *outer, const struct tree *tree,
                                    const struct listing *listing, const char *real_path,
                                    struct diag *diag)
{
    const struct folder_files files = look_in(tree, listing->path, real_path, listing);
    return enter(outer, &files, diag);
}

struct dir_settings *settings_for_no_folder(struct dir_settings *base, struct diag *diag)
{
    char *here = tree_real_path(&disk, "", diag);
    if (!here)
        return settings_share(base);
    struct dir_settings *settings = settings_inside(base, "", here);
    free(here);
    for (size_t i = 0; solvers[i]; i++) {
        settings->stated[i].rules.place = disk_file(settings->real_folder);
        load_stated_table(settings, i, &disk, &(struct solver_overrides){0}, diag);
        if (!apply_options(settings, i)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

/* Returns the settings for FOLDER, and releases OUTER, which is NULL after a failure. */
static struct dir_settings *enter_and_release(struct dir_settings *outer, const struct tree *tree,
                                              const char *folder, const char *real_path,
                                              struct diag *diag)
{
    if (!outer)
        return NULL;
    const struct folder_files files = look_in(tree, folder, real_path, NULL);
    struct dir_settings *inner = enter(outer, &files, diag);
    /* NOLINTBEGIN(clang-analyzer-unix.Malloc): INNER is a second user of OUTER. */
    settings_release(outer);
    return inner;
    /* NOLINTEND(clang-analyzer-unix.Malloc) */
}

/* An archive inherits settings from the folder that contains it. */
static struct dir_settings *settings_above_archive(struct dir_settings *base,
                                                   const struct tree *tree, struct diag *diag)
{
    if (!tree->top)
        return settings_share(base);
    char *folder = path_folder(tree->top);
    struct dir_settings *settings = settings_in(base, &disk, folder, diag);
    free(folder);
    return settings;
}

struct dir_settings *settings_in(struct dir_settings *base, const struct tree *tree,
                                 const char *folder, struct diag *diag)
{
    char *real = tree_real_path(tree, folder, diag);
    if (!real) {
        diag_prefix(diag, "cannot look for its settings: ");
        diag_set_file(diag, path_or_dot(folder));
        return NULL;
    }
    struct dir_settings *settings = settings_above_archive(base, tree, diag);
    for (const char *slash = real + (tree->top ? strlen(tree->top) : 0);
         slash && *slash && slash[1]; slash = strchr(slash + 1, '/')) {
        char *above = xstrndup(real, slash == real ? 1 : (size_t)(slash - real));
        settings = enter_and_release(settings, tree, above, above, diag);
        free(above);
    }
    settings = enter_and_release(settings, tree, folder, real, diag);
    free(real);
    return settings;
}
