/* Telling a case from one that came before, without keeping either. */
#pragma once

#include "base/digest.h"

/* The first case that had some text. */
struct original {
    struct digest digest;
    size_t index; /* among the distinct ones */
    char path[];
};

/* Starts zeroed. */
struct distinct {
    void *tree;
    size_t count;
};

/* The digest of a case's exact TEXT. */
struct digest distinct_digest(struct span text);

/* Returns the earlier case that has DIGEST. If there is none, adds this one and returns NULL. */
const struct original *distinct_add(struct distinct *distinct, const struct digest *digest,
                                    const char *path);

void distinct_free(struct distinct *distinct);
