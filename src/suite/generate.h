/* Writing a generated suite into a folder. */
#pragma once

#include "base/diag.h"
#include "cases/settings.h"

struct suite {
    const struct solver *solver;
    const char *folder;
    const struct overrides *overrides;
    uint64_t seed;
    uint64_t count;
    const struct sink *sink;
};

/*
 * Writes the cases, their answers, and any settings and table they need. If it fails part of the
 * way, each case that was written has its answer.
 */
bool suite_write(const struct suite *suite, struct diag *diag);
