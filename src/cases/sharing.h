/*
 * Finding cases that share an answer file, by name or through a link, before answers are written.
 */
#pragma once

#include "cases/find.h"

struct sharing;

/* Runs SEARCH once to list the answer files, including those that are still to be written. */
struct sharing *sharing_find(struct case_search search);

/* Returns another case with the same answer file as FOUND, or NULL. SHARING may be NULL. */
const char *sharing_other_case(const struct sharing *sharing, const struct found_file *found);

void sharing_free(struct sharing *sharing);
