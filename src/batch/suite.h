/* Writing a generated suite into a folder. */
#pragma once

#include "batch/settings.h"

struct suite {
    const struct solver *solver;
    const char *folder;
    const struct choices *choices;
    uint64_t seed;
    uint64_t count;
};

/* Writes the cases, their answers, and any settings and tables they need. Says what goes wrong. */
bool suite_write(const struct suite *suite);
