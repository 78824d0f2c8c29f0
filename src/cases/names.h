/*
 * What a file's name says about it: the ways in which judges name cases and answers.
 *
 * There is one rule for pairing. The name of a case gives a list of candidates for the name of its
 * answer, in order of preference, and the first that exists is used. The candidates come from:
 *
 *     patterns    1.in gives 1.ans, 1.out...        in/x gives out/x
 *     words       grid.in.1 gives grid.out.1...     inputs/ gives outputs/...
 *
 * Only whole words count, so begin.txt has none.
 */
#pragma once

#include "base/buf.h"

enum side { INPUT_SIDE, ANSWER_SIDE };

/* Only in a folder's name can the words be plural. */
enum name_kind { FILE_NAME, FOLDER_NAME };

enum { NAME_FORMS = 4096 };

struct candidate {
    struct span name; /* valid only during the visit */
    unsigned rank;    /* lower is better; of equal ranks, the one that is visited first */
    unsigned form;    /* below NAME_FORMS, and the same for all pairs that are named alike */
    bool by_words;
    bool is_usual;        /* it is what a new answer is called, if no other pair shows a form */
    bool in_other_folder; /* it is the case's own name, so it counts only in a folder of answers */
    bool is_weak;         /* it does not count if there is also an X.in: X.txt is then only notes */
    size_t same_start;    /* how many bytes at each end come from the case's name */
    size_t same_end;
};

/* Returns whether to go on. Ranks never get better from one visit to the next. */
typedef bool candidate_visitor(const struct candidate *candidate, void *context);

/* Visits the names that the patterns give for the answer of the file NAME. */
void names_by_pattern(struct span name, candidate_visitor *visit, void *context);

/* Visits NAME with at least one of its words replaced by a word of the side WANTED. */
void names_by_words(struct span name, enum name_kind kind, enum side wanted,
                    candidate_visitor *visit, void *context);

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
