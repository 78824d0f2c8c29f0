/* Finding duplicate cases without keeping their text in memory. */
#pragma once

#include "base/set.h"

/* The first half of the digest of a case's exact text. One is kept for every distinct case. */
struct fingerprint {
    uint8_t bytes[16];
};

struct fingerprint fingerprint_of(struct span text);

/* The first case that had some text. */
struct first_case {
    size_t index; /* among the distinct cases */
    char path[];
};

/* Returns the case in SEEN that has FINGERPRINT. If there is none, adds PATH and returns NULL. */
const struct first_case *distinct_add(struct set *seen, const struct fingerprint *fingerprint,
                                      const char *path);
