/* The two ways to show an audit. */
#pragma once

#include "batch/audit.h"
#include "cli/options.h"
#include "report/reports.h"

/* Writes a row for every check to standard output. */
bool audit_write_rows(const struct audit *audit, const struct report_format *format,
                      struct diag *diag);

/* Adds what a person should know: the gaps, and then the faults. */
void audit_describe(const struct audit *audit, struct style style, struct buf *out);

/* Adds the commands that would mend what an audit with these OPTIONS found. */
void audit_advise(const struct audit *audit, const struct options *options, struct style style,
                  struct buf *out);

/* Adds which other table the wrong answers of PART fit, after LEAD, if there is one. */
void audit_add_rival(const struct puzzle_audit *part, const char *lead, struct buf *out);
