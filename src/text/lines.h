/*
 * The labels that statements and judges' pages put on the parts of an example:
 *
 *     Sample Output 1      **Input:** 1 2 3      outputCopy      ### 输出样例 #1      ```out
 */
#pragma once

#include "base/diag.h"

enum label_kind {
    LABEL_NONE,
    LABEL_OTHER, /* it names neither part: "Example 2", or the text of a Copy button */
    LABEL_INPUT,
    LABEL_OUTPUT,
};

struct label {
    enum label_kind kind;
    struct span rest;   /* what shares the line with it */
    struct span number; /* in "Output 52", which may count the example or be its data; or empty */
};

/* Reads the label that LINE starts with. */
struct label label_read(struct span line);

/* Telling data from what people write around it: titles, labels, comments and Markdown fences. */

/* What only the reader of a text knows about its data. Zeroed, the data is numbers. */
struct data_syntax {
    /* Optional: whether LINE is data, however much it is like a title or a comment. */
    bool (*is_data)(struct span line);
    const char *const *words; /* optional: words that are data, ended by NULL */
};

struct text {
    struct span all;
    struct span data; /* ALL without the titles above the data */
    struct data_syntax dialect;
};

/* The one of the dialect's words that WORD is, in any letter case; or NULL. */
const char *syntax_word(const struct data_syntax *dialect, struct span word);

/* Takes the next line from REST, passing over comments and fences. The line may be empty. */
bool lines_next(struct span *rest, const struct data_syntax *dialect, struct span *line);

/* Returns TEXT as a reader with SYNTAX sees it: its data starts after the titles. */
struct text text_with_syntax(const struct text *text, struct data_syntax dialect);

/* Returns the position of AT, which points into TEXT. */
struct position text_position(const struct text *text, const char *at);

/* Returns the position just after the last character of TEXT that is not white space. */
struct position text_end_position(const struct text *text);

/* Whether LINE has nothing but spaces and the empty cells of a spreadsheet. */
bool line_is_blank(struct span line);

bool line_is_fence(struct span line);
bool line_is_comment(struct span line, const struct data_syntax *dialect);

/* Whether LINE has a word, and one that is no number, before any digit. */
bool line_opens_with_prose(struct span line);

/* Whether LINE is data beyond doubt: it has some, and nothing else. */
bool line_is_plain_data(struct span line, const struct data_syntax *dialect);

/* An example pasted whole from a statement: its input, then a label, then its output. */

/* Ends TEXT where its input does. Returns the rest, from the output's label; or nothing. */
struct span example_split(struct text *text);

/* TEXT from the last of its titles that labels an output; or nothing. */
struct span example_from_label(const struct text *text);

/*
 * Narrows the data of TEXT, which starts at the label, to the output: to nothing if the
 * label has none. A whole answer has VALUES values. Fails if another example follows.
 */
bool example_find_output(struct text *text, size_t values, struct diag *diag);
