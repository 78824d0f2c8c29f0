/* A set of byte strings, each of which can carry a value. */
#pragma once

#include "base/span.h"

/* A zeroed set is empty. */
struct set {
    void *root;
    size_t count;
};

/*
 * Returns the value of KEY. If KEY is new, it is copied and given SIZE zeroed bytes as its value,
 * which stay in place until the set is freed. ADDED, unless NULL, tells which happened.
 */
void *set_add(struct set *set, struct span key, size_t size, bool *added);

/* Returns the value of KEY, or NULL if KEY is not in the set. */
void *set_find(const struct set *set, struct span key);

void set_free(struct set *set);
