/*
 * Finding cases that share an answer file, by name or through a link, before answers are written.
 */
#pragma once

#include "base/set.h"
#include "cases/find.h"

/* For each answer file: the path of its first case, and that of a second one if there is any. */
struct sharing {
    struct set first;
    struct set second;
};

/* Runs SEARCH once to list the answer files, including those that are still to be written. */
struct sharing sharing_find(struct case_search search);

/* Returns another case with the same answer file as FOUND, or NULL. */
const char *sharing_other_case(const struct sharing *sharing, const struct found_file *found);

void sharing_free(struct sharing *sharing);
