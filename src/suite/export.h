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
    bool redraw;   /* redraw each case in the named table, instead of only replacing its own */
    bool complete; /* add generated cases until an audit finds nothing missing */
};

/* The report has a row for each case that was found, and then one for each that was generated. */
extern const struct sheet export_sheet;

struct export_totals {
    size_t exported; /* if this is 0, the destination was not created */
    size_t generated;
    size_t duplicates;
    size_t wrong_duplicates; /* those of them that had a wrong answer */
    size_t left_out;
    size_t unreadable; /* readable until the named table replaced their own */
    size_t changed;    /* exported with a different answer from the one that they had */
};

/* Writes the destination atomically, and then sends the rows to REPORTS. */
bool export_run(const struct export_job *job, struct reports *reports, struct export_totals *totals,
                struct diag *diag);

/* Returns the one of the COUNT SOURCES that is a folder at or above PATH, or NULL. */
const char *source_containing(const char *path, char *const sources[], size_t count);
