/* Auditing one case: first on a worker, and then, in order, into the totals of its puzzle. */
#pragma once

#include "batch/audit.h"

/* Adds to NOTES all that can be found out about a case by itself. It changes nothing in PART. */
void audit_inspect_case(const struct puzzle_audit *part, const struct grade *grade,
                        struct buf *notes);

/* Counts a row, whose notes are from the function above if it has a puzzle. */
void audit_count_case(struct puzzle_audit *part, const struct find *find,
                      const struct grade *grade);
