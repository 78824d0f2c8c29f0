/* Suggesting the next command to run, ready to be pasted into a shell. */
#pragma once

#include "cli/options.h"
#include "suite/audit.h"

/* Adds the commands that fix the problems that AUDIT found in the cases that OPTIONS name. */
void suggest_after_audit(const struct audit *audit, const struct options *options,
                         struct style style, struct buf *out);

/* Whether one export could put the audited cases of each puzzle under the same rules. */
bool suggest_can_export(const struct audit *audit);

/* Adds a line with the command that writes a clean and complete copy of those cases. */
void suggest_export(const struct audit *audit, const struct options *options, struct buf *out);

/* Adds a line with the command that writes the problem package at PATH again, under OPTIONS. */
void suggest_package(const struct options *options, const char *path, struct buf *out);

/* Adds a line with the command that moves the folder of PATH to the rules in OVERRIDES. */
void suggest_swap(const struct overrides *overrides, const struct options *options,
                  const char *path, struct buf *out);
