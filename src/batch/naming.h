/* What a file's name says: the patterns by which judges name cases and answers. */
#pragma once

#include "base/buf.h"

enum { NAMINGS = 9, MOST_ANSWER_NAMES = 5 };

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
    const char *answer_marks[MOST_ANSWER_NAMES + 1]; /* the first that exists counts */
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
