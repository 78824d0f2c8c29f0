/* Listing a folder that may hold a class, without the files in it that are nobody's work. */
#pragma once

#include "files/listing.h"
#include "files/tree.h"
#include "judge/class/submission.h"

struct class_entry {
    char *name;
    struct span stem; /* NAME without a file's extension */
    enum entry_type type;
    bool is_folder;
    bool is_program;  /* by its name or its first bytes; only class_dir_fill finds these out */
    bool is_document; /* it is not a program, a folder or an archive */
};

struct class_dir {
    const struct tree *tree;
    const char *path;
    struct span name; /* without the extension of an archive */
    struct class_entry *items;
    size_t count;
    struct strings skipped; /* "NAME: why" */
};

/* Returns an empty one. PATH, which has no slash at its end, must outlive it. */
struct class_dir class_dir_new(const struct tree *tree, const char *path,
                               const struct class_search *search);

void class_dir_add(struct class_dir *dir, const char *name, enum entry_type type,
                   const struct class_search *search);

/* Adds what is in the folder, in natural order. */
bool class_dir_fill(struct class_dir *dir, const struct class_search *search, struct diag *diag);

/* Whether ITEM is a folder or an archive. */
bool entry_has_contents(const struct class_entry *item);

void class_dir_free(struct class_dir *dir);
