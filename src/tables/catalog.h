/* Finding tables: by path, or by name along the search path. */
#pragma once

#include "tables/table.h"

/* The names of the two YAML files that are not tables. */
#define SETTINGS_FILE "ninegrid.yaml"
#define LANGUAGES_FILE "languages.yaml"

struct catalog_entry {
    char *name;
    const struct tree *tree;
    char *path;
    const struct table_type *type; /* known from its folder; NULL if the folder does not tell */
    enum table_origin {
        ORIGIN_USER, /* in NINEGRID_TABLES or XDG_DATA_HOME */
        ORIGIN_SHIPPED,
        ORIGIN_PROJECT, /* in tables/, beside the settings file or in the current folder */
    } origin;
};

/* Every available table file, in the order in which they are searched. */
struct catalog {
    struct catalog_entry *entries;
    size_t count;
};

struct catalog catalog_list(struct table_types types);
void catalog_free(struct catalog *catalog);

/* Loads the table of ENTRY, or returns NULL. */
struct table *catalog_load(const struct catalog_entry *entry, struct table_types types,
                           struct diag *diag);

/* Where a table was named, if it was in a file. */
struct source_position {
    const struct tree *tree;
    const char *file;
    struct position at;
};

/*
 * Loads the table that the user calls NAME. If it is a path, it is relative to the file of
 * NAMED_AT, or to the current folder if NAMED_AT is NULL. Returns NULL on failure.
 */
struct table *catalog_open(const char *name, struct table_types types,
                           const struct source_position *named_at, struct diag *diag);

/*
 * Returns the table of TYPE called NAME, which is loaded once and never freed. This is thread-safe.
 * After a failure, the text of DIAG includes the file and the position.
 */
const struct table *catalog_keep(const char *name, const struct table_type *type,
                                 struct diag *diag);

/*
 * Call this when the table NAME is used. If a project's tables/ has a different table of that name,
 * which the user may think is in use, this warns about it once.
 */
void catalog_warn_if_hidden(const char *name, const struct sink *sink);

/* Whether NAME ends in .yaml or .yml. */
bool catalog_is_yaml(const char *name);

/* The folder of the shipped tables, as a new string. */
char *catalog_shipped_folder(void);
