/*
 * Pairing each case with its answer file, using only the listings of folders. The answer can be in
 * the same folder, or in a sibling folder such as the out/ beside an in/.
 */
#pragma once

#include "cases/names.h"
#include "files/tree.h"

struct partner {
    char *key;
    struct span name;
    size_t place; /* which answer folder it is in */
    const struct entry *entry;
};

/* Names sorted by name_add_key, so that those that could pair with a name are found at once. */
struct swap_index {
    struct partner *partners;
    size_t count;
};

/*
 * The folder above, cached because each of its subfolders needs it in turn. Start with it zeroed.
 */
struct parent {
    const struct tree *tree;
    struct listing listing;
    struct swap_index index;
};

struct siblings {
    struct sibling {
        char *path;
        bool customary; /* both folders have standard names, such as in/ and out/ */
    } * items;          /* the best first */
    size_t count;
    char *missing; /* for a folder with a standard name and no sibling, the path to create */
};

/*
 * Finds the folders on the WANTED side that pair with the folder at PATH, as test_outputs/ does
 * with test_inputs/. Fails if the folder above is needed but cannot be listed. Free SIBLINGS even
 * after a failure.
 */
bool siblings_find(struct siblings *siblings, struct parent *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag);

void siblings_free(struct siblings *siblings);
void parent_free(struct parent *parent);

/* How one entry is paired. It is kept small, because a folder can have hundreds of thousands. */
struct pair {
    uint32_t answer;       /* the index of its answer's entry, plus one; 0 if it has none */
    uint16_t answer_place; /* which answer folder that entry is in */
    bool is_answer : 1;
    bool is_spare_answer : 1;
    bool doubtful : 1; /* the names match, but may belong to other files, such as input.c */
};

/* A folder that can hold answers. The first one is the folder of the cases itself. */
struct place {
    const struct listing *listing;
    struct pair *pairs; /* for each entry, zeroed at first */
    bool customary;     /* it is the cases' own folder, or has a standard name such as out/ */
    uint32_t habits[NAMINGS][MAX_ANSWER_NAMES]; /* how many pairs use each naming */
    struct swap_habits swaps;
};

enum { OWN_PLACE, MAX_PLACES = UINT16_MAX };

struct pairing {
    struct place *places;
    size_t count;
};

/* Looks for the answer of a file that was not paired, such as a README named as an argument. */
void pairing_pair(struct pairing *pairing, const struct entry *entry);

static inline struct pair *place_pair(const struct place *place, const struct entry *entry)
{
    return &place->pairs[listing_number(place->listing, entry)];
}

/* A folder in which each case has been paired with its answer file. */

struct folder {
    const struct tree *tree;
    struct pairing pairing;
    struct siblings siblings; /* the answer folders other than this one, in order */
    struct listing *sibling_listings;
    bool holds_answers;   /* it is the out/ of an in/ */
    bool shares_a_folder; /* it is an answer folder with a standard name, such as out/ */
};

/* Pairs the files in LISTING, which must outlive FOLDER. Close FOLDER even after a failure. */
bool folder_open(struct folder *folder, const struct tree *tree, const struct listing *listing,
                 struct parent *parent, struct diag *diag);

/* FOLDER may also be zeroed. */
void folder_close(struct folder *folder);

static inline const struct pair *folder_pair(const struct folder *folder, const struct entry *entry)
{
    return place_pair(&folder->pairing.places[OWN_PLACE], entry);
}

/* Returns the answer file of ENTRY, which must have one. Its path is stored in PATH. */
struct listed_file folder_answer(const struct folder *folder, const struct entry *entry,
                                 struct buf *path);

/* Adds the path for a new answer file of the case NAME. Adds nothing if no name would pair. */
void proposal_add_path(const struct folder *folder, struct span name, struct buf *out);
