#include "batch/settings.h"

#include "files/path.h"
#include "tables/catalog.h"

#include <stdlib.h>

struct settings *settings_share(struct settings *settings)
{
    settings->users++;
    return settings;
}

void settings_release(struct settings *settings)
{
    while (settings && --settings->users == 0) {
        struct settings *outer = settings->outer;
        for (size_t i = 0; solvers[i]; i++)
            table_free(settings->own[i]);
        free(settings);
        settings = outer;
    }
}

static bool use_table(struct settings *settings, size_t index, const char *name,
                      const struct mention *mention, struct diag *diag)
{
    const struct table_types types = solver_table_types(solvers[index]);
    struct rules *rules = &settings->rulebook.rules[index];
    settings->own[index] =
        catalog_open(name ? name : types.wanted->default_name, types, mention, diag);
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

struct settings *settings_from_options(const struct choices *options, struct diag *diag)
{
    struct settings *settings = xmalloc(sizeof *settings);
    *settings = (struct settings){
        .rulebook = {.solver = options->solver, .strict = options->strict},
        .weight = 1,
        .options = options,
        .users = 1,
    };
    for (size_t i = 0; solvers[i]; i++) {
        struct rules *rules = &settings->rulebook.rules[i];
        rules->strict = options->strict;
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

/* OUTER with the CHOICES of FILE, but for those that the options have made. */
static struct settings *apply(struct settings *outer, const struct choices *choices,
                              struct listed_file file, struct diag *diag)
{
    const struct choices *options = outer->options;
    struct settings *settings = xmalloc(sizeof *settings);
    *settings = (struct settings){
        .rulebook = outer->rulebook,
        .weight = choices->weight.chosen ? choices->weight.value : outer->weight,
        .options = options,
        .outer = settings_share(outer),
        .users = 1,
    };
    if (choices->solver && !options->solver)
        settings->rulebook.solver = choices->solver;
    for (size_t i = 0; solvers[i]; i++) {
        const struct solver_choices *chosen = &choices->of[i];
        if (!options->of[i].option.chosen)
            use_option(&settings->rulebook.rules[i], chosen->option);
        if (chosen->table && !options->of[i].table &&
            !use_table(settings, i, chosen->table,
                       &(struct mention){file.tree, file.path, chosen->table_at}, diag)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

static struct settings *apply_file(struct settings *outer, struct listed_file file,
                                   struct diag *diag)
{
    struct file_reader reader = {0};
    struct node root = {0};
    struct choices choices;
    struct settings *settings = NULL;
    if (tree_read(file, YAML_MAX_MIB, &reader, diag) &&
        yaml_parse(buf_span(&reader.bytes), &root, diag) && choices_read(&root, &choices, diag))
        settings = apply(outer, &choices, file, diag);
    else
        diag_set_file(diag, file.path);
    node_free(&root);
    file_reader_free(&reader);
    return settings;
}

struct settings *settings_enter(struct settings *outer, const struct tree *tree, const char *folder,
                                struct diag *diag)
{
    char *path = path_join(folder, SETTINGS_FILE);
    /* In a folder that cannot be searched, it is the cases that are reported. */
    struct settings *settings =
        tree_has(tree, path) ? apply_file(outer, (struct listed_file){tree, path, false}, diag)
                             : settings_share(outer);
    free(path);
    return settings;
}

/* Enters FOLDER, and lets go of OUTER. */
static struct settings *step(struct settings *outer, const struct tree *tree, const char *folder,
                             struct diag *diag)
{
    struct settings *inner = outer ? settings_enter(outer, tree, folder, diag) : NULL;
    settings_release(outer);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): where INNER is OUTER, it is a second user. */
    return inner;
}

/* An archive is a folder in the one where it lies. */
static struct settings *around(struct settings *base, const struct tree *tree, struct diag *diag)
{
    if (!tree->top)
        return settings_share(base);
    char *folder = path_folder(tree->top);
    struct settings *settings = settings_at(base, folder, diag);
    free(folder);
    return settings;
}

struct settings *settings_in(struct settings *base, const struct tree *tree, const char *folder,
                             struct diag *diag)
{
    char *real = tree_real_path(tree, folder, diag);
    if (!real) {
        diag_prefix(diag, "cannot look for its settings: ");
        diag_set_file(diag, path_or_dot(folder));
        return NULL;
    }
    struct settings *settings = around(base, tree, diag);
    for (const char *slash = real + (tree->top ? strlen(tree->top) : 0);
         slash && *slash && slash[1]; slash = strchr(slash + 1, '/')) {
        char *above = xstrndup(real, (size_t)(slash - real) + 1);
        settings = step(settings, tree, above, diag);
        free(above);
    }
    free(real);
    return step(settings, tree, folder, diag);
}

struct settings *settings_at(struct settings *base, const char *folder, struct diag *diag)
{
    return settings_in(base, &disk, folder, diag);
}
