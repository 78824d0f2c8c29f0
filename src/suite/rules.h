/* The rules of a whole suite: whether its cases agree on them, and recording them in a folder. */
#pragma once

#include "cases/settings.h"

/* Rules that hold for a group of cases, which can come from many folders. Zeroed, it has none. */
struct common_rules {
    struct rules rules;
    struct dir_settings *settings; /* of the first case; held so that its table stays loaded */
};

/* Whether one program could pass both the group's cases and a case of SOLVER under SETTINGS. */
bool common_rules_fit(const struct common_rules *common, const struct solver *solver,
                      const struct dir_settings *settings);

/* Adds a case, whose rules must fit, to the group. */
void common_rules_add(struct common_rules *common, const struct solver *solver,
                      struct dir_settings *settings);

void common_rules_free(struct common_rules *common);

/* Returns the name or the path that selects TABLE on the command line. */
const char *table_argument(const struct table *table);

/* Adds a description of RULES for a message: the table, and the option if there is one. */
void rules_describe(const struct solver *solver, const struct rules *rules, struct buf *out);

/* The files that make a new folder of cases grade the same way wherever it is moved. */
struct rule_files {
    struct buf settings; /* the text of ninegrid.yaml; empty if none is needed */
    char *table_name;    /* the file name for a copy of the table; NULL if none is needed */
};

/*
 * Plans the files that record the table and the option that RULES choose. They also override any
 * solver or naming in the INHERITED settings. Answer files will end in ANSWER_EXTENSION.
 */
struct rule_files rule_files_plan(const struct solver *solver, const struct rules *rules,
                                  const struct dir_settings *inherited,
                                  const char *answer_extension);

void rule_files_free(struct rule_files *files);

/* Returns a new string: PATH if it is a folder, or else the nearest folder above it that exists. */
char *nearest_existing_folder(const char *path);

/*
 * Returns the settings that OPTIONS and the settings files give for FOLDER, which need not exist
 * yet. With a NULL FOLDER no file applies, and with NULL OPTIONS no option does.
 */
struct dir_settings *settings_for_new_folder(const struct overrides *options, const char *folder,
                                             struct diag *diag);
