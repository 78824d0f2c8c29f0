/* The one tokenizer for case files and answer files: decoded text to words and numbers. */
#pragma once

#include "text/decode.h"

/* Takes from LINE its next word: the characters between spaces, commas, brackets and the like. */
bool scan_word(struct span *line, struct span *word);

enum token_kind {
    TOKEN_END,
    TOKEN_DIGITS,       /* 180, or 10,000 where groups are allowed */
    TOKEN_NUMBER_WORDS, /* one hundred and eighty */
    TOKEN_OTHER,
};

struct token {
    enum token_kind kind;
    struct span spelling;
    uint64_t value; /* of a number that fits and has no leading zero or groups; else UINT64_MAX */
};

struct scanner {
    struct span line; /* what is left of the current line */
    struct span rest; /* the lines after it */
    struct data_syntax dialect;
};

struct scanner scan_start(const struct text *text);

struct token scan_next(struct scanner *scanner);

/* The same, but 10,000 or 10_000 is one number: for places where only one can stand. */
struct token scan_next_grouped(struct scanner *scanner);

/* Adds the plain digits of a number token of any size. */
void token_add_digits(const struct token *token, struct buf *out);

/* Fills DIAG with the position of TOKEN in TEXT and "found TOKEN, wanted WANTED". */
void token_unexpected(const struct text *text, const struct token *token, const char *wanted,
                      struct diag *diag);
