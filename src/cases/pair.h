/* Finding the names that may pair with a given one by a swap of words, without trying each swap. */
#pragma once

#include "cases/names.h"
#include "files/tree.h"

struct partner {
    char *key;
    struct span name;
    size_t place; /* whatever the caller likes */
    const struct entry *entry;
};

/* Starts zeroed. Add all the names, then sort, then look them up. */
struct swap_index {
    struct partner *partners;
    size_t count;
};

/* Folders that pair with one beside them: in/ with out/, or test_inputs/ with test_outputs/. */

/* The folder above, as last listed, since its children ask one after another. Starts zeroed. */
struct parent {
    const struct tree *tree;
    struct listing listing;
    struct swap_index index;
};

struct siblings {
    struct sibling {
        char *path;
        bool customary; /* both names are among those that judges use for nothing else */
    } * items;          /* the best first */
    size_t count;
    char *missing; /* for a customary name with no sibling at all, the path that one would have */
};

/*
 * Finds the folders on the WANTED side that pair with the one at PATH. Fails if it may have some,
 * and the folder above cannot be listed. Free SIBLINGS either way.
 */
bool siblings_find(struct siblings *siblings, struct parent *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag);

void siblings_free(struct siblings *siblings);
void parent_free(struct parent *parent);

/* Giving each case of one folder its answer file, from the listings alone. */

/* What came of it for one entry. Small, since a folder may have hundreds of thousands. */
struct pair {
    uint32_t answer;       /* the number of its answer's entry, plus one; 0 if it has none */
    uint16_t answer_place; /* whose listing that is in */
    bool is_answer : 1;
    bool is_spare_answer : 1;
    bool doubtful : 1; /* the names fit, but may be those of other things, such as input.c */
};

/* A folder that may hold answers. The first place is the folder of the cases itself. */
struct place {
    const struct listing *listing;
    struct pair *pairs;                         /* for each entry, zeroed at first */
    bool customary;                             /* the folder itself, or an out/ beside an in/ */
    uint32_t habits[NAMINGS][MAX_ANSWER_NAMES]; /* how many pairs are named so */
    struct swap_habits swaps;
};

enum { OWN_PLACE, MAX_PLACES = UINT16_MAX };

struct pairing {
    struct place *places;
    size_t count;
};

/* Looks for the answer of one that was left out. */
void pairing_pair(struct pairing *pairing, const struct entry *entry);

static inline struct pair *place_pair(const struct place *place, const struct entry *entry)
{
    return &place->pairs[listing_number(place->listing, entry)];
}

/* One folder, with each case paired to its answer file, there or in a sibling such as out/. */

struct folder {
    const struct tree *tree;
    struct pairing pairing;
    struct siblings siblings; /* of answers; each is a place, after the folder's own */
    struct listing *sibling_listings;
    bool holds_answers;   /* it is the out/ of an in/ */
    bool shares_a_folder; /* another folder of cases has its answers in the same one */
};

/* Pairs the folder that LISTING, which must outlive it, is of. Close FOLDER either way. */
bool folder_open(struct folder *folder, const struct tree *tree, const struct listing *listing,
                 struct parent *parent, struct diag *diag);

/* FOLDER may also be zeroed. */
void folder_close(struct folder *folder);

static inline const struct pair *folder_pair(const struct folder *folder, const struct entry *entry)
{
    return place_pair(&folder->pairing.places[OWN_PLACE], entry);
}

/* The answer file of ENTRY, which has one. Its path is made in PATH. */
struct listed_file folder_answer(const struct folder *folder, const struct entry *entry,
                                 struct buf *path);

/* Naming an answer file that is yet to be written. */

/* Adds the path that the answer of the case NAME should have; nothing if no name would pair. */
void proposal_add_path(const struct folder *folder, struct span name, struct buf *out);
