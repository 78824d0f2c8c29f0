/* Finding tables: by path, or by name along the search path. */
#pragma once

#include "tables/table.h"

/* The two YAML files of ours that are not tables. */
#define SETTINGS_FILE "ninegrid.yaml"
#define LANGUAGES_FILE "languages.yaml"

struct catalog_entry {
    char *name;
    char *path;
    const struct table_type *type; /* by its folder; NULL if that does not say */
    bool shipped;
};

/* Every table file in reach, in the order of the search. */
struct catalog {
    struct catalog_entry *entries;
    size_t count;
};

struct catalog catalog_list(struct table_types types);
void catalog_free(struct catalog *catalog);

/* Where a table was named, if it was in a file. */
struct source_position {
    const struct tree *tree;
    const char *file;
    struct position at;
};

/*
 * Loads the table that the user calls NAME. A path is relative to the file of MENTION, which may
 * be NULL. Returns NULL on failure.
 */
struct table *catalog_open(const char *name, struct table_types types,
                           const struct source_position *mention, struct diag *diag);

/*
 * The table of TYPE called NAME, loaded on first use and kept to the end. Any thread may call it.
 * On failure, all that DIAG says is in its text.
 */
const struct table *catalog_keep(const char *name, const struct table_type *type,
                                 struct diag *diag);

/* Whether NAME ends in .yaml or .yml. */
bool catalog_is_yaml(const char *name);

/* The folder of the shipped tables, as a new string. */
char *catalog_shipped_folder(void);
