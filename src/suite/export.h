/*
 * Exporting cases: a copy that has each distinct case once, in the statement's exact form and with
 * the solver's answer, laid out for an online judge.
 */
#pragma once

#include "grade/batch.h"
#include "report/reports.h"

enum export_layout {
    EXPORT_FLAT,   /* 1.in, 1.out, 2.in and so on */
    EXPORT_KATTIS, /* problem.yaml, data/sample/ and data/secret/ */
};

struct export_job {
    struct batch batch;
    const char *destination; /* a folder, unless it ends in .zip */
    enum export_layout layout;
    bool replace_answers; /* also export the cases whose answers are wrong */
    bool complete;        /* add generated cases until an audit finds nothing missing */
};

/* The report has a row for each case that was found, and then one for each that was generated. */
extern const struct sheet export_sheet;

struct export_totals {
    size_t exported; /* if this is 0, the destination was not created */
    size_t generated;
    size_t duplicates;
    size_t left_out;
    size_t changed;    /* exported with a different answer from the one that they had */
    size_t wrong;      /* answers that are wrong under both the old rules and the new */
    struct buf advice; /* if there are any, a clause about a table that they fit; free it */
};

/*
 * Writes the destination atomically, and then sends the rows to REPORTS. If an answer is wrong and
 * may not be replaced, there are only the rows.
 */
bool export_run(const struct export_job *job, struct reports *reports, struct export_totals *totals,
                struct diag *diag);

/* Returns the one of the COUNT SOURCES that is a folder at or above PATH, or NULL. */
const char *source_containing(const char *path, char *const sources[], size_t count);
