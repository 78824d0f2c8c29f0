/*
 * Source code as a row of tokens, in as much detail as most languages share: a token is a name or
 * number, a quoted text, or one other character. Space and comments only come between them, so
 *
 *     int main (void) // not main()
 *
 * is the five tokens `int`, `main`, `(`, `void` and `)`.
 */
#pragma once

#include "base/span.h"

struct tokens {
    struct span rest;
    /*
     * NULL, or a list that ends with NULL. Each item is what opens a comment and, after a space,
     * what closes it. If that is missing, the end of the line does.
     */
    const char *const *comments;
};

/* Takes the next token. False if there is none. */
bool tokens_next(struct tokens *tokens, struct span *token);

/* Takes the tokens of PHRASE, if they are the next ones. */
bool tokens_take(struct tokens *tokens, const char *phrase);

/* Whether the tokens of PHRASE come anywhere in a row. */
bool tokens_contain(struct tokens tokens, const char *phrase);

bool token_is_name(struct span token);
