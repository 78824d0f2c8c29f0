/*
 * The rules that apply in a folder: the options, over each ninegrid.yaml from the nearest
 * outward, over the defaults. Settings are shared by a count that only one thread may change.
 * A function that returns NULL has said why.
 */
#pragma once

#include "solvers/solver.h"

/* What the user chose, in the options or in one file. NULL or false is no choice. */
struct choices {
    const char *tables[TABLE_ANY];
    bool toggles_chosen;
    unsigned toggles;
    const struct solver *solver;
    bool strict;
};

enum { DEFAULT_TOGGLES = 1, MAX_TOGGLES = 1000000 };

struct settings {
    struct rules rules;
    bool toggles_chosen;

    const struct choices *options;
    struct settings *outer;
    struct table *own[TABLE_ANY];
    size_t users;
};

/* The settings where there are no files. OPTIONS must outlive them. */
struct settings *settings_from_options(const struct choices *options);

/* OUTER with the file in FOLDER applied, if there is one. */
struct settings *settings_enter(struct settings *outer, const char *folder);

/* BASE with every file at or above FOLDER applied: where it really is, not how it was reached. */
struct settings *settings_at(struct settings *base, const char *folder);

struct settings *settings_share(struct settings *settings);
void settings_release(struct settings *settings);

/* Checks the tree of a settings file. CHOICES points into ROOT, and AT says where each table is. */
bool settings_read(const struct node *root, struct choices *choices, struct position at[TABLE_ANY],
                   struct diag *diag);
