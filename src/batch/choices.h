/* What the user chose, in the options or in one settings file. */
#pragma once

#include "solvers/registry.h"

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
