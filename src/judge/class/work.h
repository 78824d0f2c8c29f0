/* What the search for authors produces, and what `gather` reads. */
#pragma once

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
