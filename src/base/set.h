/* A set of paths. */
#pragma once

#include <stdbool.h>

/* Starts zeroed. */
struct path_set {
    void *root;
};

/* Adds a copy of PATH, which is not there yet. */
void path_set_add(struct path_set *set, const char *path);

bool path_set_has(const struct path_set *set, const char *path);

void path_set_free(struct path_set *set);
