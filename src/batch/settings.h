/*
 * The rules that apply in a folder: the options, over each ninegrid.yaml from the nearest
 * outward, over the defaults. Settings are shared by a count that only one thread may change.
 * On failure a function returns NULL.
 */
#pragma once

#include "batch/choices.h"
#include "files/tree.h"
#include "solvers/rulebook.h"

struct settings {
    struct rulebook rulebook;
    unsigned weight; /* what a case counts for in a score */

    const struct choices *options;
    struct settings *outer;
    struct table *own[MAX_SOLVERS];
    size_t users;
};

/* The settings where there are no files. OPTIONS must outlive them. */
struct settings *settings_from_options(const struct choices *options, struct diag *diag);

/* OUTER with the file in FOLDER applied, if there is one. */
struct settings *settings_enter(struct settings *outer, const struct tree *tree, const char *folder,
                                struct diag *diag);

/* BASE with every file at or above FOLDER applied: where it really is, not how it was reached. */
struct settings *settings_in(struct settings *base, const struct tree *tree, const char *folder,
                             struct diag *diag);

/* The same, for a folder of the disk. */
struct settings *settings_at(struct settings *base, const char *folder, struct diag *diag);

struct settings *settings_share(struct settings *settings);
void settings_release(struct settings *settings);
