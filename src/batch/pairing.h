/* Giving each case of one folder its answer file, from the listings alone. */
#pragma once

#include "batch/naming.h"
#include "batch/swap.h"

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
    struct pair *pairs;                          /* for each entry, zeroed at first */
    bool customary;                              /* the folder itself, or an out/ beside an in/ */
    uint32_t habits[NAMINGS][MOST_ANSWER_NAMES]; /* how many pairs are named so */
    struct swap_habits swaps;
};

enum { OWN_PLACE, MOST_PLACES = UINT16_MAX };

struct pairing {
    struct place *places;
    size_t count;
    bool claimed_twice; /* some file is the answer of two cases */
};

/* Pairs every file but clutter and READMEs. */
void pairing_pair_all(struct pairing *pairing);

/* Looks for the answer of one that was left out. */
void pairing_pair(struct pairing *pairing, const struct entry *entry);

static inline struct pair *place_pair(const struct place *place, const struct entry *entry)
{
    return &place->pairs[listing_number(place->listing, entry)];
}

/* Whether a file called NAME can have an answer by NAMING. STEM is what their names share. */
bool pairing_allows(const struct pairing *pairing, const struct naming *naming, struct span name,
                    struct span *stem, struct buf *scratch);
