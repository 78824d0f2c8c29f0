/* Finding which files and folders are whose, under the paths that the user gave. */
#pragma once

#include "archive/read.h"
#include "base/set.h"
#include "files/listing.h"
#include "judge/class/submission.h"

/* A file or a folder that is one author's. It owns its strings, and only AUTHOR can be NULL. */
struct work {
    char *author; /* NULL until it is known */
    char *id;
    char *alias;
    bool late;
    const struct class_layout *layout; /* NULL if it is in none */
    char *assignment;                  /* these two are as in `struct parsed_name` */
    uint64_t attempt;
    char *download; /* the folder whose entry names the author */

    const struct tree *tree;
    char *path;
    enum entry_type type;
    char *root; /* these two are as in `struct submitted_file` */
    char *name;
    bool is_document; /* it is not a program, and holds none */
    bool is_receipt;
};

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
