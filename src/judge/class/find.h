/* Which files and folders are whose, under the paths that the user gave. */
#pragma once

#include "cases/argument.h"
#include "judge/class/layouts.h"

/* Start with SEARCH and PLACES, and the rest zeroed. */
struct survey {
    const struct class_search *search;
    struct strings *places; /* as in `struct submissions` */
    struct claims claims;   /* each has an author, once its path is surveyed */

    struct archive_limits limits;
    struct tree **archives; /* that claims point into */
    size_t archive_count;
    struct strings visited; /* real paths of folders that name no author */
};

/* Adds the claims in or on PATH, which is an argument of -p. */
bool survey_path(struct survey *survey, const char *path, struct diag *diag);

void survey_free(struct survey *survey);

/* The rest is for the files that make up the survey. */
