/* Writing a generated suite of cases into a folder. */
#pragma once

#include "cases/settings.h"

struct generate_job {
    const struct solver *solver;
    const char *folder; /* may exist, and may contain other files */
    const struct overrides *overrides;
    uint64_t seed;
    uint64_t count;
    const struct sink *sink;
};

/* Writes the cases, their answers, and any settings and lock that they need; or else nothing. */
bool generate_run(const struct generate_job *job, struct diag *diag);
