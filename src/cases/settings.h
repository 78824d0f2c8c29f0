/*
 * Which rules apply to a case. There are three layers:
 *
 *     struct overrides      what the user chose, in the options or in one ninegrid.yaml
 *     struct dir_settings   the result for one folder: the options, over each ninegrid.yaml from
 *                           the nearest outward, over the defaults
 *     struct rules          the part of that which concerns one puzzle (solvers/solver.h)
 */
#pragma once

#include "files/tree.h"
#include "solvers/solver.h"

enum { MAX_WEIGHT = 1000000 };

struct chosen_number {
    bool chosen;
    unsigned value;
};

/* A NULL or false member was not set. */
struct overrides {
    struct solver_overrides {
        const char *table;
        struct position table_at; /* in a file */
        struct chosen_number option;
    } of[MAX_SOLVERS];
    const struct solver *solver;
    bool strict;
    bool will_redraw; /* as in `struct rules` */
    struct chosen_number weight;
    const char *pair; /* see patterns.h */
};

/* Checks the tree of a settings file. OVERRIDES then points into ROOT. */
bool overrides_read(const struct node *root, struct overrides *overrides, struct diag *diag);

/* Reference-counted, and only one thread may change the count. */
struct dir_settings {
    const struct solver *solver; /* NULL to detect it from each case */
    struct rules rules[MAX_SOLVERS];
    unsigned weight; /* what a case counts for in a score */
    bool strict;

    bool sets_option[MAX_SOLVERS];
    const struct dir_settings *pair_from; /* the settings whose file has `pair`, or NULL */
    char *pair;
    const struct overrides *options;
    struct dir_settings *outer;
    char *file;                     /* the settings file that adds to OUTER, or NULL */
    struct table *own[MAX_SOLVERS]; /* the tables that FILE chooses */
    size_t users;
};

static inline const struct rules *rules_for(const struct dir_settings *settings,
                                            const struct solver *solver)
{
    return &settings->rules[solver_index(solver)];
}

/* Returns the rules of SETTINGS as a value that any thread may change. It is not counted. */
struct dir_settings settings_copy(const struct dir_settings *settings);

/* The settings where there are no files. OPTIONS must outlive them. */
struct dir_settings *settings_from_options(const struct overrides *options, struct diag *diag);

/* OUTER with the file in FOLDER applied, if there is one. */
struct dir_settings *settings_enter(struct dir_settings *outer, const struct tree *tree,
                                    const char *folder, struct diag *diag);

/* BASE with every file at or above FOLDER applied: where it really is, not how it was reached. */
struct dir_settings *settings_in(struct dir_settings *base, const struct tree *tree,
                                 const char *folder, struct diag *diag);

/* OUTER with TABLE named for SOLVER. TABLE must outlive the result. */
struct dir_settings *settings_with_table(struct dir_settings *outer, const struct solver *solver,
                                         const struct table *table);

struct dir_settings *settings_share(struct dir_settings *settings);
void settings_release(struct dir_settings *settings);
