/* What this machine allows a sandbox, found out once before any program runs. */
#pragma once

#include "sandbox/mounts.h"

/*
 * Starts an empty sandbox, and fits MOUNTS to the version of bwrap. If none can start, DIAG has the
 * cause and what to do about it.
 */
bool host_try_sandbox(struct mounts *mounts, struct diag *diag);

/*
 * Lifts the hard limits that we inherited and would pass on to programs, where that is allowed.
 * Adds those that are left to LEFT, as a shell sets them: "ulimit -s 8192 -v 500000".
 */
void host_lift_limits(struct buf *left);

/* If BYTES are an executable for another kind of processor, what they are; otherwise NULL. */
const char *host_foreign_executable(struct span bytes);
