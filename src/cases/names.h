/* What a file's name says about it: the patterns by which judges name cases and answers. */
#pragma once

#include "base/buf.h"
#include "files/listing.h"

enum { NAMINGS = 9, MAX_ANSWER_NAMES = 5 };

/* One way to name a case, and the names that its answer can then have. */
extern const struct naming {
    enum naming_kind {
        BY_SUFFIX,    /* X.in has X.out */
        BY_PREFIX,    /* in1.txt has out1.txt */
        BY_FOLDER,    /* in/X has out/X */
        BY_BARE_NAME, /* 01 has 01.a */
        BY_EXTENSION, /* X.txt has X.out, unless there is an X.in */
    } kind;
    unsigned usual; /* which of ANSWER_MARKS to write in a folder that has no answers yet */
    const char *mark;
    const char *answer_marks[MAX_ANSWER_NAMES + 1]; /* the first that exists is used */
} namings[NAMINGS];

/* Whether NAME is the name of a case by NAMING. Sets STEM to the part that its answer shares. */
bool naming_fits(const struct naming *naming, struct span name, struct span *stem);

/* Adds the name of an answer file. */
void naming_add_answer(const struct naming *naming, struct span stem, const char *mark,
                       struct buf *out);

/* Whether NAME alone shows that a file is a case, as 1.in and input1.txt do but 1.txt does not. */
bool name_is_like_a_case(struct span name);

/* Whether NAME is the name of an answer file by any naming. */
bool name_is_like_an_answer(struct span name);

/* Whether NAME has an extension that cases use, or has none. */
bool name_has_data_extension(struct span name);

/* Whether it also has a number or an input word, so that an answer file proves it to be a case. */
bool name_is_test_data(struct span name);

/* Whether a file called NAME is a case if its content looks like one. */
bool name_may_be_a_case(struct span name);

bool name_is_readme(struct span name);

/*
 * Besides the patterns there is a general rule: an answer has the name of its case, with answer
 * words in place of input words. `grid.in.1` has `grid.out.1`, `input1.in` has `output1.out`, and
 * `inputs/` has `outputs/`. Only whole words count, so `begin.txt` has none.
 */

enum side { INPUT_SIDE, ANSWER_SIDE };

/* Only in a folder's name can the words be plural. */
enum name_kind { FILE_NAME, FOLDER_NAME };

enum { INPUT_WORDS = 4, ANSWER_WORDS = 7 };

bool name_has_word(struct span name, enum name_kind kind, enum side side);

/* How well two names pair. */
struct word_match {
    uint64_t rank;     /* lower is better; UINT64_MAX if they do not pair */
    bool same_letters; /* the rest of the two names also has the same letter case */
};

/* Some input words can stay, as in `a-in-b.in` and `a-in-b.ok`, if at least one is replaced. */
struct word_match names_match(struct span input, struct span answer, enum name_kind kind);

/* How often a folder's pairs replace each input word with each answer word. */
struct word_counts {
    uint32_t counts[INPUT_WORDS][ANSWER_WORDS];
    uint32_t pairs;
};

void count_word_changes(struct word_counts *usage, struct span input, struct span answer);

/* Adds a name for the answer of the file INPUT, using the commonest replacements in USAGE. */
void name_add_answer(const struct word_counts *usage, struct span input, struct buf *out);

/*
 * Adds NAME in lower case, with a slash in place of each word. Names that pair have the same key.
 */
void name_add_key(struct span name, enum name_kind kind, struct buf *out);
