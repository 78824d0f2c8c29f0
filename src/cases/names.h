/* What a file's name says: the patterns by which judges name cases and answers. */
#pragma once

#include "base/buf.h"
#include "files/listing.h"

enum { NAMINGS = 9, MAX_ANSWER_NAMES = 5 };

/* One way to name a case, and the names that its answer may then have. */
extern const struct naming {
    enum naming_kind {
        BY_SUFFIX,    /* X.in has X.out */
        BY_PREFIX,    /* in1.txt has out1.txt */
        BY_FOLDER,    /* in/X has out/X */
        BY_BARE_NAME, /* 01 has 01.a */
        BY_EXTENSION, /* X.txt has X.out, unless there is an X.in */
    } kind;
    unsigned usual; /* the answer name to write in a folder that has no habit */
    const char *mark;
    const char *answer_marks[MAX_ANSWER_NAMES + 1]; /* the first that exists counts */
} namings[NAMINGS];

/* Whether NAME is a case's name by NAMING. If so, STEM is what its answer's name shares. */
bool naming_fits(const struct naming *naming, struct span name, struct span *stem);

/* Adds the name of an answer file. */
void naming_add_answer(const struct naming *naming, struct span stem, const char *mark,
                       struct buf *out);

/* Whether NAME says by itself that it is a case: 1.in or input1.txt, but not 1.txt. */
bool name_is_like_a_case(struct span name);

/* Whether NAME is what some naming would call an answer. */
bool name_is_like_an_answer(struct span name);

/* Whether NAME has no extension, or one that cases have: not that of a source or a document. */
bool name_has_data_extension(struct span name);

/* Whether it also has a number or an input word, so that with an answer it is surely a case. */
bool name_is_test_data(struct span name);

/* Whether a file called NAME is a case if its content looks like one. */
bool name_may_be_a_case(struct span name);

bool name_is_readme(struct span name);

/*
 * The general rule of pairing: an answer is named as its case is, with answer words in place of
 * input words. `grid.in.1` has `grid.out.1`, `input1.in` has `output1.out`, and `inputs/` has
 * `outputs/`. A word is bounded by anything but a letter, so `begin.txt` has none.
 */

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
