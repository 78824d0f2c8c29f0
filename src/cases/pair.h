/*
 * Pairing each case with its answer file, using only the listings of folders. The answer can be in
 * the same folder, or in a sibling folder such as the out/ beside an in/.
 */
#pragma once

#include "cases/names.h"
#include "files/tree.h"

struct indexed_name {
    char *key;
    struct span name;
    size_t where; /* which answer folder it is in */
    const struct entry *entry;
};

/* Names sorted by name_add_key, so that those that could pair with a name are found at once. */
struct name_index {
    struct indexed_name *names;
    size_t count;
};

/*
 * The folder above, cached because each of its subfolders needs it in turn. Start with it zeroed.
 */
struct parent_dir {
    const struct tree *tree;
    struct listing listing;
    struct name_index index;
};

struct siblings {
    struct sibling {
        char *path;
        bool standard; /* both folders have standard names, such as in/ and out/ */
    } * items;         /* the best first */
    size_t count;
    char *missing; /* for a folder with a standard name and no sibling, the path to create */
};

/*
 * Finds the folders on the WANTED side that pair with the folder at PATH, as test_outputs/ does
 * with test_inputs/. Fails if the folder above is needed but cannot be listed. Free SIBLINGS even
 * after a failure.
 */
bool siblings_find(struct siblings *siblings, struct parent_dir *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag);

void siblings_free(struct siblings *siblings);
void parent_dir_free(struct parent_dir *parent);

/* How one entry is paired. It is kept small, because a folder can have hundreds of thousands. */
struct pair {
    uint32_t answer;     /* the index of its answer's entry, plus one; 0 if it has none */
    uint16_t answer_dir; /* which answer folder that entry is in */
    bool is_answer : 1;
    bool is_spare_answer : 1;
    bool doubtful : 1; /* the names match, but may belong to other files, such as input.c */
};

/* A folder that can hold answers. The first one is the folder of the cases itself. */
struct answer_dir {
    const struct listing *listing;
    struct pair *pairs; /* for each entry, zeroed at first */
    bool standard;      /* it is the cases' own folder, or has a standard name such as out/ */
    uint32_t naming_counts[NAMINGS][MAX_ANSWER_NAMES]; /* how many pairs use each naming */
    struct word_counts word_counts;
};

enum { OWN_DIR, MAX_ANSWER_DIRS = UINT16_MAX };

struct pairing {
    struct answer_dir *dirs;
    size_t count;
};

/* Looks for the answer of a file that was not paired, such as a README named as an argument. */
void pairing_pair(struct pairing *pairing, const struct entry *entry);

static inline struct pair *pair_in(const struct answer_dir *where, const struct entry *entry)
{
    return &where->pairs[listing_number(where->listing, entry)];
}

/* A folder in which each case has been paired with its answer file. */

struct paired_dir {
    const struct tree *tree;
    struct pairing pairing;
    struct siblings siblings; /* the answer folders other than this one, in order */
    struct listing *sibling_listings;
    bool holds_answers;   /* it is the out/ of an in/ */
    bool shares_a_folder; /* it is an answer folder with a standard name, such as out/ */
};

/* Pairs the files in LISTING, which must outlive FOLDER. Close FOLDER even after a failure. */
bool folder_open(struct paired_dir *folder, const struct tree *tree, const struct listing *listing,
                 struct parent_dir *parent, struct diag *diag);

/* FOLDER may also be zeroed. */
void folder_close(struct paired_dir *folder);

static inline const struct pair *folder_pair(const struct paired_dir *folder,
                                             const struct entry *entry)
{
    return pair_in(&folder->pairing.dirs[OWN_DIR], entry);
}

/* Returns the answer file of ENTRY, which must have one. Its path is stored in PATH. */
struct listed_file folder_answer(const struct paired_dir *folder, const struct entry *entry,
                                 struct buf *path);

/* Adds the path for a new answer file of the case NAME. Adds nothing if no name would pair. */
void folder_name_new_answer(const struct paired_dir *folder, struct span name, struct buf *out);
