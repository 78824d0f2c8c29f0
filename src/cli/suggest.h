/* Suggesting the next command to run, ready to be pasted into a shell. */
#pragma once

#include "cli/options.h"
#include "suite/audit.h"

/* Adds the commands that fix the problems that AUDIT found in the cases that OPTIONS name. */
void suggest_after_audit(const struct audit *audit, const struct options *options,
                         struct style style, struct buf *out);
