/*
 * Which rules apply to a case. There are three layers:
 *
 *     struct overrides      what the user chose, in the options or in one ninegrid.yaml
 *     struct dir_settings   the result for one folder: the options, over each ninegrid.yaml from
 *                           the nearest outward, over the defaults
 *     struct rules          the part of that which concerns one puzzle (solvers/solver.h)
 *
 * A folder also knows its stated rules, which are those that it has without the options, and its
 * old rules, which its answers were made with. The old rules are those of the nearest lock, unless
 * a settings file below that lock chooses others. With no lock, they are the stated rules.
 */
#pragma once

#include "cases/lock.h"
#include "files/listing.h"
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
    struct chosen_number weight;
    const char *pair;     /* see patterns.h */
    const char *encoding; /* of the text that is not UTF-8 */
    const char *swapping; /* the real path of the folder that this process is swapping */
};

/* Checks the tree of a settings file. OVERRIDES then points into ROOT. */
bool overrides_read(const struct node *root, struct overrides *overrides, struct diag *diag);

/* The stated rules of one puzzle, and the settings of the folders that they come from. */
struct stated_rules {
    struct rules rules; /* its table is NULL if that is faulty, and an option replaces it */
    const struct dir_settings *table_from; /* each of these three is NULL if there is none */
    const struct dir_settings *option_from;
    const struct dir_settings *lock_from;
};

/* Reference-counted, and only one thread may change the count. */
struct dir_settings {
    const struct solver *solver; /* NULL to detect it from each case */
    struct rules rules[MAX_SOLVERS];
    unsigned weight; /* what a case counts for in a score */
    bool strict;
    const struct dir_settings *pair_from;     /* the settings whose file has `pair`, or NULL */
    const struct dir_settings *encoding_from; /* likewise for `encoding` */
    const struct overrides *options;
    const struct dir_settings *fallback; /* optional: for a case that these rules cannot read */

    /* A copy has none of the following. */
    struct stated_rules stated[MAX_SOLVERS];
    struct dir_settings *outer;
    char *folder;      /* the one whose files add to OUTER, as it was reached; or NULL */
    char *real_folder; /* likewise */
    char *file;        /* its settings file, or NULL */
    char *pair;
    char *encoding;
    struct lock lock;
    struct table *own[MAX_SOLVERS];    /* the tables that were loaded for its files */
    struct table *chosen[MAX_SOLVERS]; /* and for the options */
    size_t users;
};

static inline const struct rules *rules_for(const struct dir_settings *settings,
                                            const struct solver *solver)
{
    return &settings->rules[solver_index(solver)];
}

/* Returns the encoding of the folder's text that is not UTF-8, or NULL if none is stated. */
const char *settings_encoding(const struct dir_settings *settings);

/*
 * Sets ENCODING to a new string with the setting that is nearest to FOLDER on the disk, or to NULL.
 * No tables are loaded, so FOLDER need not hold cases.
 */
bool settings_find_encoding(const char *folder, char **encoding, struct diag *diag);

/* Returns the rules of SETTINGS as a value that any thread may change. It is not counted. */
struct dir_settings settings_copy(const struct dir_settings *settings);

/* Returns the rules that the answers of SOLVER were made with, as far as they are known. */
struct rules settings_old_rules(const struct dir_settings *settings, const struct solver *solver);

/* Whether no lock has those rules, although they can be edited. */
bool settings_lack_a_lock(const struct dir_settings *settings, const struct solver *solver);

/* Like settings_copy, with the old rules. A case that they cannot read is read under SETTINGS. */
struct dir_settings settings_as_made(const struct dir_settings *settings);

/* The settings where there are no files. OPTIONS must outlive them. */
struct dir_settings *settings_from_options(const struct overrides *options, struct diag *diag);

/* OUTER with the files in a folder applied. It is in TREE, and has this LISTING and REAL_PATH. */
struct dir_settings *settings_enter(struct dir_settings *outer, const struct tree *tree,
                                    const struct listing *listing, const char *real_path,
                                    struct diag *diag);

/* BASE with every file at or above FOLDER applied: where it really is, not how it was reached. */
struct dir_settings *settings_in(struct dir_settings *base, const struct tree *tree,
                                 const char *folder, struct diag *diag);

/* For a case that is in no folder: BASE with the default tables of the current folder. */
struct dir_settings *settings_for_no_folder(struct dir_settings *base, struct diag *diag);

struct dir_settings *settings_share(struct dir_settings *settings);
void settings_release(struct dir_settings *settings);
