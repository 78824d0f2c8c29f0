/* The options that ask for reports, as argp children. The input of each is a report_options. */
#pragma once

#include "report/reports.h"

#include <argp.h>

/* The command sets PAGE, and leaves the rest zeroed for the parser. */
struct report_options {
    const struct report_format *format; /* NULL if none was chosen */
    const char *output; /* like the other paths, NULL if not given, and "-" for standard output */
    const struct report_format *page; /* what --html writes */
    const char *html;
    const char *junit;
    const char *xlsx;
};

/* reports_argp includes format_argp. */
extern const struct argp format_argp;  /* --format */
extern const struct argp reports_argp; /* -o, --html, --junit and --xlsx */

/* Returns ARGUMENT as a path, or NULL if it is "-", which means standard output. */
const char *report_path(const char *argument);

/* Adds a report of SHEET to PATH, the argument of an option that always writes CSV. */
bool report_options_add_csv(const struct report_options *options, const char *path,
                            const struct sheet *sheet, struct reports *reports, struct diag *diag);

/* Adds to REPORTS those that OPTIONS ask for. The main one has the rows of SHEET. */
bool report_options_open(const struct report_options *options, const struct sheet *sheet,
                         struct reports *reports, struct diag *diag);
