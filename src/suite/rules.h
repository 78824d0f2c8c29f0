/* The rules of a whole suite: whether its cases agree on them. */
#pragma once

#include "cases/settings.h"

/* Rules that hold for a group of cases, which can come from many folders. Zeroed, it has none. */
struct common_rules {
    struct rules rules;
    struct dir_settings *settings; /* held so that the table of RULES stays loaded */
};

/* Whether one program could pass both the group's cases and a case of SOLVER under RULES. */
bool common_rules_fit(const struct common_rules *common, const struct solver *solver,
                      const struct rules *rules);

/* Adds a case, whose RULES must fit, to the group. SETTINGS are those of its folder. */
void common_rules_add(struct common_rules *common, const struct solver *solver,
                      const struct rules *rules, struct dir_settings *settings);

void common_rules_free(struct common_rules *common);

/* The sizes of the tables that the cases of one puzzle contain. Zeroed, it has seen none. */
struct table_sizes {
    struct table *first; /* a copy of the first case's */
    bool mixed;          /* no one statement can describe them all */
};

/* Adds PUZZLE, which was read under RULES. */
void table_sizes_add(struct table_sizes *sizes, const struct puzzle *puzzle,
                     const struct rules *rules);

/* Returns RULES, changed if necessary so that the cases they generate have the size of the rest. */
struct rules table_sizes_fit(const struct table_sizes *sizes, struct rules rules);

/* Returns the name or the path that selects TABLE on the command line, or NULL if none does. */
const char *table_argument(const struct table *table);

/* Adds a description of RULES for a message: the table, and the option if there is one. */
void rules_describe(const struct solver *solver, const struct rules *rules, struct buf *out);

/* Returns a new string: PATH if it is a folder, or else the nearest folder above it that exists. */
char *nearest_existing_folder(const char *path);

/*
 * Returns the settings that OPTIONS and the settings files give for FOLDER, which need not exist
 * yet. With a NULL FOLDER no file applies, and with NULL OPTIONS no option does.
 */
struct dir_settings *settings_for_new_folder(const struct overrides *options, const char *folder,
                                             struct diag *diag);
