#include "cases/settings.h"

#include "cases/patterns.h"
#include "files/path.h"
#include "tables/catalog.h"
#include "tables/yaml.h"

#include <stdlib.h>

enum { MAX_KEYS = 2 * MAX_SOLVERS + 4 };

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
        for (size_t i = 0; solvers[i]; i++)
            table_free(settings->own[i]);
        free(settings->file);
        free(settings->pair);
        free(settings);
        settings = outer;
    }
}

static bool use_table(struct dir_settings *settings, size_t index, const char *name,
                      const struct source_position *named_at, struct diag *diag)
{
    struct table_types types = solver_table_types(solvers[index]);
    const struct listed_file file = {named_at ? named_at->tree : NULL,
                                     named_at ? named_at->file : NULL, false};
    types.settings_file = named_at ? &file : NULL;
    struct rules *rules = &settings->rules[index];
    settings->own[index] =
        catalog_open(name ? name : types.wanted->default_name, types, named_at, diag);
    rules->table = settings->own[index];
    rules->table_named = name != NULL;
    return rules->table != NULL;
}

static void use_option(struct rules *rules, struct chosen_number option)
{
    if (option.chosen) {
        rules->option = option.value;
        rules->option_chosen = true;
    }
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
        struct rules *rules = &settings->rules[i];
        rules->strict = options->strict;
        rules->will_redraw = options->will_redraw;
        rules->find_table = catalog_keep;
        rules->option = solvers[i]->option ? solvers[i]->option->default_value : 0;
        use_option(rules, options->of[i].option);
        if (!use_table(settings, i, options->of[i].table, NULL, diag)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

struct dir_settings settings_copy(const struct dir_settings *settings)
{
    struct dir_settings copy = {.solver = settings->solver,
                                .strict = settings->strict,
                                .weight = settings->weight,
                                .pair_from = settings->pair_from,
                                .options = settings->options};
    memcpy(copy.rules, settings->rules, sizeof copy.rules);
    return copy;
}

/* Returns new settings that are the same as OUTER so far. */
static struct dir_settings *settings_inside(struct dir_settings *outer)
{
    struct dir_settings *settings = xmalloc(sizeof *settings);
    *settings = settings_copy(outer);
    settings->outer = settings_share(outer);
    settings->users = 1;
    return settings;
}

struct dir_settings *settings_with_table(struct dir_settings *outer, const struct solver *solver,
                                         const struct table *table)
{
    struct dir_settings *settings = settings_inside(outer);
    settings->rules[solver_index(solver)].table = table;
    settings->rules[solver_index(solver)].table_named = true;
    return settings;
}

/* OUTER with the OVERRIDES of FILE, except for those that the options also set. */
static struct dir_settings *apply(struct dir_settings *outer, const struct overrides *overrides,
                                  struct listed_file file, struct diag *diag)
{
    const struct overrides *options = outer->options;
    struct dir_settings *settings = settings_inside(outer);
    settings->file = xstrdup(file.path);
    if (overrides->pair) {
        settings->pair = xstrdup(overrides->pair);
        settings->pair_from = settings;
    }
    if (overrides->weight.chosen)
        settings->weight = overrides->weight.value;
    if (overrides->solver && !options->solver)
        settings->solver = overrides->solver;
    for (size_t i = 0; solvers[i]; i++) {
        const struct solver_overrides *chosen = &overrides->of[i];
        settings->sets_option[i] = chosen->option.chosen;
        if (!options->of[i].option.chosen)
            use_option(&settings->rules[i], chosen->option);
        if (chosen->table && !options->of[i].table &&
            !use_table(settings, i, chosen->table,
                       &(struct source_position){file.tree, file.path, chosen->table_at}, diag)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

static struct dir_settings *apply_file(struct dir_settings *outer, struct listed_file file,
                                       struct diag *diag)
{
    struct file_reader reader = {0};
    struct node root = {0};
    struct overrides overrides;
    struct dir_settings *settings = NULL;
    if (tree_read(file, YAML_MAX_MIB, &reader, diag) &&
        yaml_parse(buf_span(&reader.bytes), &root, diag) && overrides_read(&root, &overrides, diag))
        settings = apply(outer, &overrides, file, diag);
    else
        diag_set_file(diag, file.path);
    node_free(&root);
    file_reader_free(&reader);
    return settings;
}

struct dir_settings *settings_enter(struct dir_settings *outer, const struct tree *tree,
                                    const char *folder, struct diag *diag)
{
    char *path = path_join(folder, SETTINGS_FILE);
    /* In a folder that cannot be searched, it is the cases that are reported. */
    struct dir_settings *settings =
        tree_has(tree, path) ? apply_file(outer, (struct listed_file){tree, path, false}, diag)
                             : settings_share(outer);
    free(path);
    return settings;
}

/* Returns the settings for FOLDER, and releases OUTER. */
static struct dir_settings *enter_and_release(struct dir_settings *outer, const struct tree *tree,
                                              const char *folder, struct diag *diag)
{
    struct dir_settings *inner = outer ? settings_enter(outer, tree, folder, diag) : NULL;
    settings_release(outer);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): where INNER is OUTER, it is a second user. */
    return inner;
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
        char *above = xstrndup(real, (size_t)(slash - real) + 1);
        settings = enter_and_release(settings, tree, above, diag);
        free(above);
    }
    free(real);
    return enter_and_release(settings, tree, folder, diag);
}
