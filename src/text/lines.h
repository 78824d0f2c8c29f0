/*
 * Telling data from what people write around it: titles, comments, Markdown fences, and the labels
 * that statements put on the parts of an example:
 *
 *     Sample Output 1      **Input:** 1 2 3      outputCopy      ### 输出样例 #1      ```out
 */
#pragma once

#include "base/diag.h"

enum label_kind {
    LABEL_NONE,
    LABEL_OTHER, /* neither input nor output: "Example 2", or the text of a Copy button */
    LABEL_INPUT,
    LABEL_OUTPUT,
};

struct label {
    enum label_kind kind;
    struct span rest;   /* what follows the label on its line */
    struct span number; /* as in "Output 52", where it could be either a number or the data */
};

/* Reads the label that LINE starts with. */
struct label label_read(struct span line);

/* What counts as data in one kind of file. If it is zeroed, only numbers do. */
struct data_syntax {
    /* Optional: whether LINE is data, even if it looks like a title or a comment. */
    bool (*is_data)(struct span line);
    const char *const *words; /* optional: words that are data, ended by NULL */
};

struct text {
    struct span all;
    struct span data; /* ALL without the titles above the data */
    struct data_syntax syntax;
};

/* Returns the data word of SYNTAX that equals WORD, ignoring letter case; or NULL. */
const char *syntax_word(const struct data_syntax *syntax, struct span word);

/* Takes the next line from REST, skipping comments and fences. The line can be empty. */
bool lines_next(struct span *rest, const struct data_syntax *syntax, struct span *line);

/* Returns TEXT as a reader with SYNTAX sees it: its data starts after the titles. */
struct text text_with_syntax(const struct text *text, struct data_syntax syntax);

/* Returns the position of AT, which points into TEXT. */
struct position text_position(const struct text *text, const char *at);

/* Returns the position just after the last character of TEXT that is not white space. */
struct position text_end_position(const struct text *text);

/* Whether LINE has nothing but spaces and the empty cells of a spreadsheet. */
bool line_is_blank(struct span line);

bool line_is_fence(struct span line);
bool line_is_comment(struct span line, const struct data_syntax *syntax);

/* Whether LINE has a word that is not a number, such as "Test", before any digit. */
bool line_opens_with_prose(struct span line);

/* Whether LINE has data and nothing else. */
bool line_is_plain_data(struct span line, const struct data_syntax *syntax);

/*
 * For an example pasted from a statement: shortens TEXT to the input, and returns the rest, which
 * starts at the output's label. The rest is empty if there is no such label.
 */
struct span example_split(struct text *text);

/* Returns TEXT from the last of its titles that is an output label. Empty if none is. */
struct span example_from_label(const struct text *text);

/*
 * Narrows the data of TEXT, which starts at an output label, to the output itself, which can be
 * empty. A complete answer has VALUES values. Fails if another example follows.
 */
bool example_find_output(struct text *text, size_t values, struct diag *diag);
