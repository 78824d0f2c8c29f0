/* The first half of an export: reading the cases, and deciding what becomes of each. */
#pragma once

#include "batch/export.h"

/* A case that was found. */
struct export_row {
    char *path;
    const struct export_set *set; /* NULL if it is not exported */
    size_t index;                 /* in SET */
    char *detail;
    bool left_out; /* for a fault, which a duplicate is not */
};

/* Starts zeroed. */
struct gathering {
    struct export_set sets[MAX_SOLVERS];
    struct export_row *rows;
    size_t row_count;
    struct export_totals totals;
};

bool gathering_run(struct gathering *gathering, struct batch batch, struct diag *diag);

void gathering_free(struct gathering *gathering);
