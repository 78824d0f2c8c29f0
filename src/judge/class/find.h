/* Finding which files and folders are whose, under the paths that the user gave. */
#pragma once

#include "archive/read.h"
#include "base/set.h"
#include "judge/class/submission.h"
#include "judge/class/work.h"

/* Set SEARCH and PLACES, and zero the rest. */
struct work_finder {
    const struct class_search *search;
    struct strings *places; /* as in `struct submissions` */
    struct work *items;
    size_t count;

    struct archive_limits limits;
    struct tree **archives; /* that the items point into */
    size_t archive_count;
    struct set visited; /* the real paths of folders that name no author */
};

/* Adds the work in each path of the search. */
bool find_work(struct work_finder *finder, struct diag *diag);

void work_finder_free(struct work_finder *finder);
