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
    LABEL_FILLER,  /* only words that go with a label, such as the text of a Copy button */
    LABEL_EXAMPLE, /* "Example 2", "Test 3" */
    LABEL_INPUT,
    LABEL_OUTPUT,
};

struct label {
    enum label_kind kind;
    struct span rest;   /* what follows the label on its line */
    struct span number; /* as in "Output 52", where it could be either a number or the data */
    struct span digits; /* that number, even where it cannot be the data */
    bool names_example; /* it has a word such as "Sample" */
};

/* Whether nothing follows LABEL on its line, except perhaps a remark in parentheses. */
bool label_is_alone(const struct label *label);

/* What counts as data in one kind of file. If it is zeroed, only numbers do. */
struct data_syntax {
    /* Optional: whether LINE is data, even if it looks like a title or a comment. */
    bool (*is_data)(struct span line);
    const char *const *words; /* optional: words that are data, ended by NULL */
};

/* The start of a line. If it is zeroed, that is the first line. */
struct line_start {
    size_t offset;
    size_t lines_above;
};

struct text {
    struct span all;
    struct span data; /* ALL without the titles above the data */
    struct data_syntax syntax;
    struct line_start known_line; /* optional: positions below it in ALL are counted from there */
};

/* Returns the start of the line that has AT. It counts the lines from NEAR, which is any line. */
struct line_start text_line_start(const struct text *text, const char *at, struct line_start near);

/* Returns the data word of SYNTAX that equals WORD, ignoring letter case; or NULL. */
const char *syntax_word(const struct data_syntax *syntax, struct span word);

/* Takes the next line from REST, which can be empty. Fences and all comments are skipped. */
bool lines_next(struct span *rest, const struct data_syntax *syntax, struct span *line);

/* Returns TEXT as a reader with SYNTAX sees it, with no titles at the start of its data. */
struct text text_with_syntax(const struct text *text, struct data_syntax syntax);

/* Returns the position of AT, which points into TEXT. */
struct position text_position(const struct text *text, const char *at);

/* Returns the position just after the data of TEXT, before any white space that ends it. */
struct position text_end_position(const struct text *text);

bool line_is_comment(struct span line, const struct data_syntax *syntax);

/* Whether LINE is only punctuation of the kind that opens or closes a comment or a string. */
bool line_is_delimiter(struct span line);

/* Whether LINE has a word that is not a number, such as "Test", before any digit. */
bool line_opens_with_prose(struct span line);

/* Whether LINE has data and nothing else. */
bool line_is_plain_data(struct span line, const struct data_syntax *syntax);

/* A line, or the part of one that ends where a label follows its data. */
struct text_line {
    enum line_kind {
        LINE_BLANK,
        LINE_COMMENT,
        LINE_FENCE,
        LINE_BUTTON, /* the text of a button or a horizontal rule, as web pages have near code */
        LINE_LABEL,  /* of an input or an example */
        LINE_OUTPUT_LABEL,
        LINE_DELIMITER,
        LINE_PROSE,
        LINE_DATA,
    } kind;
    struct span text; /* without a comment after it */
    struct label label;
    bool is_comment; /* a label can be a comment or a Markdown heading too */
    bool is_plain;   /* of data: it has no mistake that is obvious */
};

/* Takes the next line from REST, and classifies it. False if REST is empty. */
bool line_take(struct span *rest, const struct data_syntax *syntax, struct text_line *line);

/* Takes the next line that is a label, a delimiter, prose or data. At the end, it is a blank one.
 */
struct text_line line_take_content(struct span *rest, const struct data_syntax *syntax);

/* Returns the first such line of TEXT. */
struct text_line line_first_content(struct span text, const struct data_syntax *syntax);

/* Returns where the data on an input's LINE starts, as in "Input: 1 2 3"; or NULL. */
const char *line_inline_input(const struct text_line *line, const struct data_syntax *syntax);

/* A quick test by which most files, which have only numbers, need no line to be classified. */
bool may_have_words(struct span text);

size_t count_words(struct span line);
