/*
 * Swapping tables: moving a folder of cases to other rules, in place. The new rules are recorded in
 * the folder's settings and lock, and the cases and answers that they change are rewritten.
 */
#pragma once

#include "grade/batch.h"
#include "report/reports.h"
#include "suite/rewrite.h"

struct swap_job {
    struct batch batch; /* of one folder; its overrides are the new rules */
    bool dry_run;
    bool only_locks; /* it becomes a dry run if any other file would change */
};

enum swap_change { SWAP_UNCHANGED, SWAP_ANSWER, SWAP_REDRAWN, SWAP_SKIPPED, SWAP_CHANGES };

struct swap_totals {
    size_t counts[SWAP_CHANGES];
    size_t obstacles[OBSTACLES]; /* of the cases that were skipped */
    struct strings own_rules;    /* the subfolders that gave OBSTACLE_OWN_RULES */
    bool lacks_lock;             /* a wrong answer may be from before an edit to its table */
    struct buf advice;           /* a clause about a table that the wrong answers fit */
    struct strings recorded;     /* each setting that is new, as "key: value" */
    const char *table_key;       /* the kind of the cases' own tables that were replaced... */
    size_t tables_replaced;      /* ...and how many different ones there were */
    char *package;               /* the problem package that made it fail, or NULL; free it */
    bool may_have_gaps;          /* if not, an audit would find nothing missing */
    bool unfinished;             /* a failure has left the folder partly changed */
};

/* The report has a row for each case. */
extern const struct sheet swap_sheet;

/* Writes and finishes REPORTS, and then changes the folder unless a case was skipped. */
bool swap_run(const struct swap_job *job, struct reports *reports, struct swap_totals *totals,
              struct diag *diag);

void swap_totals_free(struct swap_totals *totals);

/*
 * Records the current rules of FOLDER in its lock, if every answer follows them already. Otherwise
 * changes nothing, and returns false.
 */
bool swap_update_lock(char *folder, size_t jobs);
