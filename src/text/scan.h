/* Splitting the text of a case or an answer file into words and numbers. */
#pragma once

#include "text/decode.h"

/* Takes the next word from LINE. Spaces, commas, semicolons, brackets and quotes separate words. */
bool scan_word(struct span *line, struct span *word);

enum token_kind {
    TOKEN_END,
    TOKEN_DIGITS,       /* 180, or 10,000 where groups are allowed */
    TOKEN_NUMBER_WORDS, /* one hundred and eighty */
    TOKEN_OTHER,
};

struct token {
    enum token_kind kind;
    struct span as_written;
    uint64_t value; /* UINT64_MAX unless it is a number that fits, with no leading zero or groups */
};

struct scanner {
    struct span line; /* what is left of the current line */
    struct span rest; /* the lines after it */
    struct data_syntax syntax;
};

struct scanner scan_start(const struct text *text);

struct token scan_next(struct scanner *scanner);

/* Like scan_next, but 10,000 or 10_000 is one number. Use it where only one number can stand. */
struct token scan_next_grouped(struct scanner *scanner);

/* Adds the plain digits of a number token of any size. */
void token_add_digits(const struct token *token, struct buf *out);

/* Fills DIAG with the position of TOKEN in TEXT and "expected WANTED, found TOKEN". */
void token_unexpected(const struct text *text, const struct token *token, const char *wanted,
                      struct diag *diag);
