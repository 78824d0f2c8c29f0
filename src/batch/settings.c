#include "batch/settings.h"

#include "base/message.h"
#include "files/file.h"
#include "files/path.h"
#include "solvers/registry.h"
#include "tables/catalog.h"
#include "tables/fields.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

struct settings *settings_share(struct settings *settings)
{
    settings->users++;
    return settings;
}

void settings_release(struct settings *settings)
{
    while (settings && --settings->users == 0) {
        struct settings *outer = settings->outer;
        for (enum table_kind kind = 0; kind < TABLE_ANY; kind++)
            table_free(settings->own[kind]);
        free(settings);
        settings = outer;
    }
}

static bool use_table(struct settings *settings, enum table_kind kind, const char *name,
                      const struct mention *mention)
{
    settings->own[kind] = catalog_open(name ? name : table_default_name(kind), kind, mention);
    settings->rules.tables[kind] = settings->own[kind];
    settings->rules.named[kind] = name != NULL;
    return settings->own[kind] != NULL;
}

struct settings *settings_from_options(const struct choices *options)
{
    struct settings *settings = xmalloc(sizeof *settings);
    *settings = (struct settings){
        .rules = {.toggles = options->toggles_chosen ? options->toggles : DEFAULT_TOGGLES,
                  .solver = options->solver,
                  .strict = options->strict},
        .toggles_chosen = options->toggles_chosen,
        .options = options,
        .users = 1,
    };
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++) {
        if (!use_table(settings, kind, options->tables[kind], NULL)) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

bool settings_read(const struct node *root, struct choices *choices, struct position at[TABLE_ANY],
                   struct diag *diag)
{
    enum { TOGGLES = TABLE_ANY, SOLVER, FORMAT, KEYS };
    const char *keys[KEYS] = {[TOGGLES] = "toggles", [SOLVER] = "solver", [FORMAT] = "format"};
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++)
        keys[kind] = table_kind_name(kind);
    const struct node *values[KEYS];
    if (!fields_check_format(root, diag) || !fields_read(root, keys, KEYS, values, diag))
        return false;

    uint64_t toggles = 0;
    if (values[TOGGLES] && !field_number(values[TOGGLES], MAX_TOGGLES, &toggles, diag))
        return false;
    *choices = (struct choices){.toggles_chosen = values[TOGGLES], .toggles = (unsigned)toggles};
    if (values[SOLVER] && !(choices->solver = solver_named(span_of(values[SOLVER]->text))))
        return node_fail(values[SOLVER], solver_names().text, diag);
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++) {
        if (!values[kind])
            continue;
        if (!field_is_text(values[kind], "the name or the path of a table", diag))
            return false;
        choices->tables[kind] = values[kind]->text;
        at[kind] = values[kind]->at;
    }
    return true;
}

static struct settings *apply(struct settings *outer, const struct choices *choices,
                              const char *path, const struct position at[TABLE_ANY])
{
    const struct choices *options = outer->options;
    struct settings *settings = xmalloc(sizeof *settings);
    *settings = (struct settings){
        .rules = outer->rules,
        .toggles_chosen = outer->toggles_chosen || choices->toggles_chosen,
        .options = options,
        .outer = settings_share(outer),
        .users = 1,
    };
    if (choices->toggles_chosen && !options->toggles_chosen)
        settings->rules.toggles = choices->toggles;
    if (choices->solver && !options->solver)
        settings->rules.solver = choices->solver;
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++) {
        if (choices->tables[kind] && !options->tables[kind] &&
            !use_table(settings, kind, choices->tables[kind], &(struct mention){path, at[kind]})) {
            settings_release(settings);
            return NULL;
        }
    }
    return settings;
}

static struct settings *apply_file(struct settings *outer, const char *path)
{
    struct file_reader reader = {0};
    struct node root = {0};
    struct choices choices;
    struct position at[TABLE_ANY];
    struct diag diag;
    struct settings *settings = NULL;
    if (file_reader_read(&reader, (struct listed_file){.path = path}, YAML_MAX_MIB, &diag) &&
        yaml_parse(buf_span(&reader.bytes), &root, &diag) &&
        settings_read(&root, &choices, at, &diag))
        settings = apply(outer, &choices, path, at);
    else
        say_diag(path, "", &diag);
    node_free(&root);
    file_reader_free(&reader);
    return settings;
}

struct settings *settings_enter(struct settings *outer, const char *folder)
{
    char *path = path_join(folder, SETTINGS_FILE);
    struct stat status;
    /* In a folder that cannot be searched, it is the cases that are reported. */
    const bool absent = lstat(path, &status) != 0 && (errno == ENOENT || errno == EACCES);
    struct settings *settings = absent ? settings_share(outer) : apply_file(outer, path);
    free(path);
    return settings;
}

/* Enters FOLDER, and lets go of OUTER. */
static struct settings *step(struct settings *outer, const char *folder)
{
    struct settings *inner = outer ? settings_enter(outer, folder) : NULL;
    settings_release(outer);
    return inner;
}

struct settings *settings_at(struct settings *base, const char *folder)
{
    char *real = realpath(path_or_dot(folder), NULL);
    if (!real) {
        say_about(path_or_dot(folder), "cannot look for its settings: %m");
        return NULL;
    }
    struct settings *settings = settings_share(base);
    for (const char *slash = real; slash && slash[1]; slash = strchr(slash + 1, '/')) {
        char *above = xstrndup(real, (size_t)(slash - real) + 1);
        settings = step(settings, above);
        free(above);
    }
    free(real);
    return step(settings, folder);
}
