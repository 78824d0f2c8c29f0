/* A loop whose steps do not depend on each other, run on the worker pool. */
#pragma once

#include "base/diag.h"

/*
 * Calls STEP for each index below COUNT, on up to JOBS threads (0 for the processors available).
 * A step may have one file open. After a failure, DIAG is that of the lowest index that failed, and
 * some of the later steps have not been run.
 */
bool parallel_for(uint64_t count, size_t jobs,
                  bool (*step)(uint64_t index, const void *context, struct diag *diag),
                  const void *context, struct diag *diag);
