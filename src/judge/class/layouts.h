/* A folder that may hold a class, less what in it is nobody's work. */
#pragma once

#include "files/listing.h"
#include "files/tree.h"
#include "judge/class/submission.h"

struct class_dir {
    const struct tree *tree;
    const char *path;
    struct span name; /* without the extension of an archive */
    struct item {
        char *name;
        struct span stem; /* NAME without a file's extension */
        enum entry_type type;
        bool is_folder;
        bool is_program;  /* by its name or its first bytes; only class_dir_fill finds these out */
        bool is_document; /* it is neither that, nor a folder or an archive */
        bool claimed;
    } * items;
    size_t count;
    struct strings skipped; /* "NAME: why" */
};

/* An empty one. PATH, which has no slash at its end, must outlive it. */
struct class_dir class_dir_new(const struct tree *tree, const char *path,
                               const struct class_search *search);

void class_dir_add(struct class_dir *dir, const char *name, enum entry_type type,
                   const struct class_search *search);

/* Adds what is in the folder, in natural order. */
bool class_dir_fill(struct class_dir *dir, const struct class_search *search, struct diag *diag);

/* Whether ITEM is a folder or an archive. */
bool item_has_contents(const struct item *item);

void class_dir_free(struct class_dir *dir);

/* The ways in which course systems lay out a class's work: from a name to whose it is. */

/* A file or a folder that is one author's. Each string is the claim's own, and may be NULL. */
struct claim {
    char *author; /* NULL if its name does not say */
    char *id;
    bool late;
    const struct class_layout *layout; /* NULL if it is in none */

    /* Of an author's claims with one SLOT, only those with the last VERSION count. */
    char *slot;
    char *version;
    bool maybe_distinct; /* a later version may instead be another part of the work */

    const struct tree *tree;
    char *path;
    enum entry_type type;
    char *root;       /* as in `struct submitted_file` */
    char *name;       /* likewise */
    bool is_document; /* it is known to be no program, and to hold none */
    bool is_receipt;  /* it shows that there was an attempt, and is no part of it */
};

struct claims {
    struct claim *items;
    size_t count;
};

struct class_layout {
    const char *name;      /* for the summary */
    const char *id_header; /* of the column in which the system's roster has its ids, or NULL */
    bool word_before_id;   /* in that column, as in "Participant 11" */
    bool fits_by_chance;   /* one person's own names may fit it, though hardly with two ids */
    bool is_handmade;      /* people choose the names, so one may fit by chance */

    /* Claims the items that it recognises. Fails only if a file of the system's own is damaged. */
    bool (*deal)(struct class_dir *dir, struct claims *claims, struct diag *diag);
};

/* Claims what the layout that fits DIR best recognises, and sets DOWNLOAD to that or to NULL. */
bool downloads_deal(struct class_dir *dir, struct claims *claims,
                    const struct class_layout **download, struct diag *diag);

/* Whether the file at PATH may be a system's own record of whose work is whose. */
bool downloads_need(const char *path);

/* Adds a claim on ITEM, which moves when the next is added. Its NAME is so far the item's. */
struct claim *claim_item(const struct class_dir *dir, struct item *item, struct claims *claims);

/* Likewise, for the author and the id that the item's own name gives. */
struct claim *claim_by_name(const struct class_dir *dir, struct item *item, struct claims *claims);

/* Forgets all but the first COUNT. With 0, it frees CLAIMS. */
void claims_cut(struct claims *claims, size_t count);

/* For a layout: sets one of a claim's strings to a copy of TEXT. */
void claim_set(char **field, struct span text);
