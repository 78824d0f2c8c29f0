/*
 * Swapping tables: moving a folder of cases to other rules, in place. The new rules are recorded in
 * the folder's settings, and the cases and answers that they change are rewritten.
 */
#pragma once

#include "grade/batch.h"
#include "report/reports.h"

struct swap_job {
    struct batch batch; /* of one folder; its overrides are the new rules */
    bool dry_run;
};

enum swap_change { SWAP_UNCHANGED, SWAP_ANSWER, SWAP_REDRAWN, SWAP_SKIPPED, SWAP_CHANGES };

struct swap_totals {
    size_t counts[SWAP_CHANGES];
    struct strings recorded; /* each setting that is new, as "key: value" */
};

/* The report has a row for each case. */
extern const struct sheet swap_sheet;

/* Writes and finishes REPORTS, and then changes the folder. A failure changes nothing. */
bool swap_run(const struct swap_job *job, struct reports *reports, struct swap_totals *totals,
              struct diag *diag);
