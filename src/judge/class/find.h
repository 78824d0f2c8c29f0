/* Which files and folders are whose, under the paths that the user gave. */
#pragma once

#include "cases/argument.h"
#include "judge/class/layouts.h"

/* Start with SEARCH and PLACES, and the rest zeroed. */
struct survey {
    const struct class_search *search;
    struct strings *places; /* as in `struct submissions` */
    struct claims claims;   /* each has an author, once its path is surveyed */

    struct archive_limits allowance;
    struct tree **archives; /* that claims point into */
    size_t archive_count;
    struct strings visited; /* real paths of folders that name no author */
};

/* Adds the claims in or on PATH, which is an argument of -p. */
bool survey_path(struct survey *survey, const char *path, struct diag *diag);

void survey_free(struct survey *survey);

/* The rest is for the files that make up the survey. */

/* Keeps ARCHIVE, which may be NULL, open for as long as the claims. */
void survey_keep_archive(struct survey *survey, struct tree *archive);

/* Claims all that is in DIR if it is a download or wraps some, and says whether it was. */
bool descend_claim_downloads(struct survey *survey, struct class_dir *dir, bool *found,
                             struct diag *diag);

/* Claims each item of DIR for the author that it names. */
bool descend_claim_plain(struct survey *survey, struct class_dir *dir, struct diag *diag);

/* Claims FILE if it, or a folder above it, is named as one student's in some download. */
bool regrade_claim_from_above(struct survey *survey, struct listed_file file, bool is_folder,
                              struct diag *diag);

/* Whether the folder of DIR looks like one program's, and not like a class. NAME is its own. */
bool regrade_is_one_authors(const struct class_dir *dir, struct span name,
                            const struct class_search *search);
