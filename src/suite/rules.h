/* One set of rules for cases from many folders, whose own rules agree (see rules_agree). */
#pragma once

#include "cases/settings.h"

/* Starts zeroed. */
struct common_rules {
    struct rules rules;
    struct dir_settings *settings; /* of the first case; they keep the table alive */
};

/* Whether a case of SOLVER under SETTINGS could be among those of COMMON. */
bool common_rules_admit(const struct common_rules *common, const struct solver *solver,
                        const struct dir_settings *settings);

/* Makes COMMON hold for one more case, which it must admit. */
void common_rules_add(struct common_rules *common, const struct solver *solver,
                      struct dir_settings *settings);

void common_rules_free(struct common_rules *common);

/* What names TABLE in an option, wherever it was named first. */
const char *table_handle(const struct table *table);

/* Adds what a person would call RULES: each setting that matters, and its value. */
void rules_describe(const struct solver *solver, const struct rules *rules, struct buf *out);

/* The settings and the table that a new folder of cases carries, to grade the same anywhere. */

struct carried {
    struct buf settings; /* empty if none are needed */
    char *table_name;    /* of the copy of the table; NULL if none is needed */
};

/*
 * What it takes to give a folder the table that RULES name and the option that they choose. If
 * settings above it name an ABOVE other than SOLVER, that is put right too.
 */
struct carried carried_plan(const struct solver *solver, const struct rules *rules,
                            const struct solver *above);

void carried_free(struct carried *carried);

/* What applies in FOLDER when it is graded with no options; with NULL, what applies anywhere. */
struct dir_settings *settings_without_options(const char *folder, struct diag *diag);
