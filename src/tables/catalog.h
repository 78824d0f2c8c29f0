/* Finding tables: by path, or by name along the search path. */
#pragma once

#include "tables/table.h"

/* The names of the YAML files that are not tables, and of the folder for a project's tables. */
#define SETTINGS_FILE "ninegrid.yaml"
#define LOCK_FILE "ninegrid.lock"
#define LANGUAGES_FILE "languages.yaml"
#define TABLES_FOLDER "tables"

struct catalog_entry {
    char *name;
    const struct tree *tree;
    char *path;
    const struct table_type *type; /* known from its folder; NULL if the folder does not tell */
    enum table_origin {
        ORIGIN_USER, /* in NINEGRID_TABLES or XDG_DATA_HOME */
        ORIGIN_SHIPPED,
        ORIGIN_PROJECT,        /* in tables/, at or above the place where the name is written */
        ORIGIN_CURRENT_FOLDER, /* in tables/ in the current folder, which is the last resort */
    } origin;
};

/* Every table file that an option can name, in the order in which they are searched. */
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
 * Loads the table that the user calls NAME in the file of NAMED_AT, or on the command line if
 * NAMED_AT is NULL. Returns NULL on failure; the error in DIAG is ENOENT if a table is missing.
 */
struct table *catalog_open(const char *name, struct table_types types,
                           const struct source_position *named_at, struct diag *diag);

/* Likewise for a NAME that applies in PLACE: a folder by its real path, or none if that is NULL. */
struct table *catalog_open_in(const char *name, struct table_types types, struct listed_file place,
                              struct diag *diag);

/* Whether tables/ in the folder PLACE has a file that could be the wanted table called NAME. */
bool catalog_has_in(const char *name, struct table_types types, struct listed_file place);

/*
 * Like catalog_open_in, but the table is loaded once and never freed. This is thread-safe.
 * After a failure, the text of DIAG includes the file and the position.
 */
const struct table *catalog_keep(const char *name, const struct table_type *type,
                                 struct listed_file place, struct diag *diag);

/*
 * Finds the nearest file at the relative PATH along the search path from PLACE. Returns false if
 * there is none. Otherwise free the path in FOUND, whose name is NULL.
 */
bool catalog_find_file(const char *path, struct listed_file place, struct catalog_entry *found);

/* Whether TABLE has the values of the shipped table with the default name. */
bool catalog_equals_default(const struct table *table);

/* Whether NAME is the path of a table, and so is not searched for. */
bool catalog_is_path(const char *name);

/* Whether NAME ends in .yaml or .yml. */
bool catalog_is_yaml(const char *name);

/* The folder of the shipped tables, as a new string. */
char *catalog_shipped_folder(void);
