/* The options that ask for reports, as argp children. The input of each is a report_options. */
#pragma once

#include "report/reports.h"

#include <argp.h>

/* Starts zeroed. */
struct report_options {
    const struct report_format *format; /* NULL if none was chosen */
    const char *output;                 /* NULL for standard output */
    bool output_chosen;
};

/* Each has the options of the one before it. */
extern const struct argp format_argp; /* --format */
extern const struct argp output_argp; /* -o */

/* The format for rows that go to PATH: the one chosen, or else CSV, or a table on a terminal. */
const struct report_format *report_options_format(const struct report_options *options,
                                                  const char *path);

/* Adds to REPORTS those that OPTIONS ask for. The main one has the rows of SHEET. */
bool report_options_open(const struct report_options *options, const struct sheet *sheet,
                         struct reports *reports, struct diag *diag);

/* The path in the ARGUMENT of an option: NULL for "-", which is standard output. */
const char *report_path(const char *argument);
