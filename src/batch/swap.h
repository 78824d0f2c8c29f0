/*
 * The general rule of pairing: an answer is named as its case is, with answer words in place of
 * input words. `grid.in.1` has `grid.out.1`, `input1.in` has `output1.out`, and `inputs/` has
 * `outputs/`. A word is bounded by anything but a letter, so `begin.txt` has none.
 */
#pragma once

#include "files/listing.h"

enum side { INPUT_SIDE, ANSWER_SIDE };

/* Only a folder's words may be plural. */
enum name_kind { FILE_NAME, FOLDER_NAME };

enum { INPUT_WORDS = 4, ANSWER_WORDS = 7 };

bool swap_has_word(struct span name, enum name_kind kind, enum side side);

/* How well two names pair. */
struct swap {
    uint64_t rank;     /* the least is best; UINT64_MAX if they do not pair */
    bool same_letters; /* what was not swapped has the same letter case */
};

/* An input word may also stay, as in `a-in-b.in` and `a-in-b.ok`, so long as another is swapped. */
struct swap swap_between(struct span input, struct span answer, enum name_kind kind);

/* Which words a folder's pairs swap. Starts zeroed. */
struct swap_habits {
    uint32_t counts[INPUT_WORDS][ANSWER_WORDS];
    uint32_t pairs;
};

void swap_count(struct swap_habits *habits, struct span input, struct span answer);

/* Adds the name that HABITS would give to the answer of the file INPUT. */
void swap_add_answer(const struct swap_habits *habits, struct span input, struct buf *out);

/* Adds NAME in lower case, with a slash for each word. Names that pair have one key. */
void swap_add_key(struct span name, enum name_kind kind, struct buf *out);
