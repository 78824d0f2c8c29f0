/* One folder, with each case paired to its answer file from the listings alone. */
#pragma once

#include "batch/naming.h"
#include "files/file.h"
#include "files/listing.h"

/* Answers are in the folder itself or, for in/ and its like, in a sibling such as out/. */
enum { OWN_PLACE, PLACES = 1 + FOLDER_PAIRS };

struct folder {
    struct listing places[PLACES];
    size_t place_count;
    char *missing_sibling; /* where the answers of an in/ would go, if it has no out/ */
    bool holds_answers;    /* it is the out/ of an in/ */
    uint32_t habits[NAMINGS][PLACES][MOST_ANSWER_NAMES]; /* how many pairs are named so */
};

/* Reads the folder at PATH. On failure DIAG says why; close FOLDER either way. */
bool folder_open(struct folder *folder, const char *path, struct diag *diag);

void folder_close(struct folder *folder);

/* Looks for the answer of ENTRY. folder_open has done so for all but clutter. */
void folder_pair(struct folder *folder, struct entry *entry);

/* Adds the path of the answer file of ENTRY, or the one it should have; nothing if none fits. */
void folder_add_answer_path(const struct folder *folder, const struct entry *entry,
                            struct buf *out);
