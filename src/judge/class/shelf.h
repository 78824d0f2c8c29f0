/* A folder that may hold a class, less what in it is nobody's work. */
#pragma once

#include "files/listing.h"
#include "files/tree.h"
#include "judge/class/submission.h"

struct shelf {
    const struct tree *tree;
    const char *path;
    struct span name; /* without the extension of an archive */
    struct item {
        char *name;
        struct span stem; /* NAME without a file's extension */
        enum entry_type type;
        bool is_folder;
        bool is_program;  /* by its name or its first bytes; only shelf_fill finds these out */
        bool is_document; /* it is neither that, nor a folder or an archive */
        bool claimed;
    } * items;
    size_t count;
    struct strings passed_over; /* "NAME: why" */
};

/* An empty shelf. PATH, which has no slash at its end, must outlive it. */
struct shelf shelf_new(const struct tree *tree, const char *path, const struct search *search);

void shelf_add(struct shelf *shelf, const char *name, enum entry_type type,
               const struct search *search);

/* Adds what is in the folder, in natural order. */
bool shelf_fill(struct shelf *shelf, const struct search *search, struct diag *diag);

/* Whether ITEM is a folder or an archive. */
bool item_has_contents(const struct item *item);

void shelf_free(struct shelf *shelf);
