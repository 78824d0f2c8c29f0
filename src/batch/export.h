/*
 * Exporting a batch: each distinct case once, in the statement's exact form and with the solver's
 * answer, laid out for a judge. All the cases are gathered first, since their names and the
 * folder's settings depend on the rest.
 */
#pragma once

#include "batch/batch.h"
#include "batch/export_layout.h"
#include "report/reports.h"

struct export
{
    struct batch batch;
    const char *destination; /* a folder, unless it ends in .zip */
    const struct export_layout *layout;
    bool complete;
};

/* The rows of the report: one for each case that was found, and then each that was generated. */
extern const struct sheet export_sheet;

struct export_totals {
    size_t exported; /* 0 if there was nothing to write; then nothing was */
    size_t generated;
    size_t duplicates;
    size_t left_out;
    size_t changed; /* exported with another answer than they had */
};

/* Writes the destination, whole or not at all, and then a row to REPORTS for each case. */
bool export_run(const struct export *export, struct reports *reports, struct export_totals *totals,
                struct diag *diag);
