/* Telling a case from one that came before, without keeping either. */
#pragma once

#include "base/span.h"

/*
 * The MD5 of a case's exact text. SHA-256 took a sixth of an audit's time, and nobody can make
 * MD5 collide with only the digits that a case may have.
 */
struct fingerprint {
    uint8_t bytes[16];
};

/* The first case that had some text. */
struct original {
    struct fingerprint fingerprint;
    size_t index; /* among the distinct ones */
    char path[];
};

/* Starts zeroed. */
struct distinct {
    void *tree;
    size_t count;
};

struct fingerprint fingerprint_of(struct span text);

/* Returns the earlier case that has FINGERPRINT. If none has, adds this and returns NULL. */
const struct original *distinct_add(struct distinct *distinct,
                                    const struct fingerprint *fingerprint, const char *path);

void distinct_free(struct distinct *distinct);
