/* One folder, with each case paired to its answer file, there or in a sibling such as out/. */
#pragma once

#include "batch/pairing.h"
#include "batch/siblings.h"

struct folder {
    const struct tree *tree;
    struct pairing pairing;
    struct siblings siblings; /* of answers; each is a place, after the folder's own */
    struct listing *sibling_listings;
    bool holds_answers;   /* it is the out/ of an in/ */
    bool shares_a_folder; /* another folder of cases has its answers in the same one */
    bool may_share;       /* some answer of its cases may be another case's too */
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
