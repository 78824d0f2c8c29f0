/*
 * What a file's name says about it: the ways in which judges name cases and answers.
 *
 * There is one rule for pairing. The name of a case gives a list of candidates for the name of its
 * answer, in order of preference, and the first that exists is used. The candidates come first from
 * the judges' patterns, and then from replacing words. Only whole words count: begin.txt has none.
 */
#pragma once

#include "base/buf.h"

enum side { INPUT_SIDE, ANSWER_SIDE };

/* Only in a folder's name can the words be plural. */
enum name_kind { FILE_NAME, FOLDER_NAME };

enum naming_kind {
    BY_SUFFIX,    /* X.in has X.out */
    BY_PREFIX,    /* in1.txt has out1.txt */
    BY_FOLDER,    /* in/X has out/X */
    BY_BARE_NAME, /* 01 has 01.a */
    BY_EXTENSION, /* X.txt has X.out, unless there is an X.in: X.txt is then only notes */
    BY_WORDS,     /* grid.in.1 has grid.out.1, and inputs/ has outputs/ */
};

/* The candidates from patterns have ranks below PATTERN_RANKS. */
enum { PATTERN_RANKS = 9, NAME_FORMS = 4096 };

/* A cursor over the candidates for one name. Start with it zeroed, and free NAME at the end. */
struct candidate {
    struct span source;
    unsigned patterns_tried;
    unsigned words_tried;

    struct buf name;
    enum naming_kind kind;
    unsigned rank;     /* lower is better, and it never falls from one candidate to the next */
    unsigned form;     /* below NAME_FORMS, and the same for all files that are paired alike */
    bool is_usual;     /* it is what a new answer is called, if no other pair shows a form */
    size_t same_start; /* how many bytes at each end come from SOURCE */
    size_t same_end;
};

void candidate_start(struct candidate *candidate, struct span source);

/* Moves to the next name for the answer of a file. False if no more have a rank below RANKS. */
bool candidate_next(struct candidate *candidate, unsigned ranks);

/* Moves to the next name in which at least one word is replaced by one of the side WANTED. */
bool candidate_next_by_words(struct candidate *candidate, enum name_kind kind, enum side wanted);

bool name_has_word(struct span name, enum name_kind kind, enum side side);

/* Whether NAME alone shows that a file is a case, as 1.in and input1.txt do but 1.txt does not. */
bool name_is_like_a_case(struct span name);

/* Whether NAME is the name of an answer file by any pattern. */
bool name_is_like_an_answer(struct span name);

/* Whether NAME has an extension that cases use, or has none. */
bool name_has_data_extension(struct span name);

/* Whether it also has a number or an input word, so that an answer file proves it to be a case. */
bool name_is_test_data(struct span name);

/* Whether a file called NAME is a case if its content looks like one. */
bool name_may_be_a_case(struct span name);

bool name_is_readme(struct span name);
