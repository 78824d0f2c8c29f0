/* The records of `grade`: one for each case. */
#pragma once

#include "report/reports.h"
#include "report/summary.h"
#include "solvers/solver.h"

struct case_record {
    const char *path;
    const char *solver; /* these two are "" if unknown */
    const char *table_name;
    enum status status;
    struct span answer; /* each value on its own line */
    struct span expected;
    struct span detail;
    struct case_fault fault;
    bool warned;
    bool wrote_answer;

    /* The rest is only for the web page, which leaves out whatever is NULL or empty. */
    const struct table *table;
    const struct puzzle *puzzle; /* of a case that could be read */
    struct span listing;         /* HTML, from failure_add_source, of a file that is malformed */
};

extern const struct sheet cases_sheet;

/* Sends GRADED to REPORTS as a row of cases_sheet. */
bool report_case(struct reports *reports, const struct case_record *graded, struct diag *diag);

/*
 * Returns the folder of PATH as reports show it: without a final slash, and "." if there is none.
 */
struct span folder_of_case(const char *path);
