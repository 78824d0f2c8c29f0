/* The settings and the table that a new folder of cases carries, to grade the same anywhere. */
#pragma once

#include "batch/settings.h"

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
struct settings *settings_without_options(const char *folder, struct diag *diag);
