/*
 * Pairing each case with its answer file, using only the listings of folders. The answer can be in
 * the same folder, or in a sibling folder such as the out/ beside an in/.
 */
#pragma once

#include "cases/names.h"
#include "cases/patterns.h"
#include "files/listing.h"
#include "files/tree.h"

/* The last folder that was searched for siblings, kept for the next one. Start with it zeroed. */
struct parent_dir {
    const struct tree *tree;
    struct listing listing;
};

/* Returns the folders of cases that use the answer folders beside FOLDER, including FOLDER. */
struct strings folder_answer_users(struct listed_file folder, struct parent_dir *parent);

/* How one entry is paired. It is kept small, because a folder can have hundreds of thousands. */
struct pair {
    uint32_t answer;    /* the index of its answer's entry, plus one; 0 if it has none */
    uint16_t form;      /* as in `struct candidate` */
    uint8_t answer_dir; /* which answer folder that entry is in */
    bool is_wanted : 1; /* a case has chosen it, but may turn out to be an answer itself */
    bool is_answer : 1;
    bool is_spare_answer : 1; /* its case has a better answer */
    bool has_spare_answers : 1;
    bool is_sure : 1;  /* its answer was found by one of the judges' own patterns */
    bool doubtful : 1; /* the names match, but may belong to other files, such as input.c */
};

/* A folder that can hold answers. */
struct answer_dir {
    struct listing listing;
    struct pair *pairs; /* for each entry */
    bool is_borrowed;   /* both belong to another paired_dir */
};

enum { OWN_DIR };

/* A folder in which each case has been paired with its answer file. */
struct paired_dir {
    const struct tree *tree;
    struct exclusions excluded; /* files that cannot be answers */
    struct parent_dir *parent;
    struct answer_dir *dirs; /* the folder itself, and then its siblings, the best first */
    size_t count;
    size_t standard;              /* how many of the siblings have a standard name, as out/ does */
    bool holds_answers;           /* it is the out/ of an in/ */
    uint32_t (*uses)[NAME_FORMS]; /* the answers of each form in each folder, once counted */
    struct candidate candidate;
    struct buf scratch;
};

/*
 * Pairs the files in LISTING, which must outlive FOLDER. Set its first three members, and zero the
 * rest. Close it even after a failure.
 */
bool folder_open(struct paired_dir *folder, const struct listing *listing, struct diag *diag);

void folder_close(struct paired_dir *folder);

static inline struct pair *pair_in(const struct answer_dir *dir, const struct entry *entry)
{
    return &dir->pairs[listing_number(&dir->listing, entry)];
}

/* Finds the best answer of ENTRY if it has none. A README, for one, is not paired unless named. */
void folder_pair(struct paired_dir *folder, const struct entry *entry, bool only_sure);

/*
 * Adds to PATHS the path of each answer file of ENTRY, ended by NUL, with the best first. Returns
 * whether that one is a regular file. ENTRY must have an answer.
 */
bool folder_add_answers(struct paired_dir *folder, const struct entry *entry, struct buf *paths);

/* Adds the path for a new answer file of ENTRY. Adds nothing if no name would pair. */
void folder_name_new_answer(struct paired_dir *folder, const struct entry *entry, struct buf *path);
