/* The rules of every puzzle, for a case whose puzzle is not known until it is read. */
#pragma once

#include "files/tree.h"
#include "solvers/solver.h"

struct rulebook {
    const struct solver *solver; /* NULL to go by the content */
    bool strict;
    struct rules rules[MAX_SOLVERS];
};

static inline const struct rules *rules_for(const struct rulebook *book,
                                            const struct solver *solver)
{
    return &book->rules[solver_index(solver)];
}

/* What the user chose, in the options or in one settings file. */

enum { MAX_WEIGHT = 1000000 };

struct chosen_number {
    bool chosen;
    unsigned value;
};

/* NULL or false is no choice. */
struct choices {
    struct solver_choices {
        const char *table;
        struct position table_at; /* in a file */
        struct chosen_number option;
    } of[MAX_SOLVERS];
    const struct solver *solver;
    bool strict;
    struct chosen_number weight;
};

/* Checks the tree of a settings file. CHOICES then points into ROOT. */
bool choices_read(const struct node *root, struct choices *choices, struct diag *diag);

/*
 * The rules that apply in a folder: the options, over each ninegrid.yaml from the nearest
 * outward, over the defaults. Settings are shared by a count that only one thread may change.
 * On failure a function returns NULL.
 */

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
