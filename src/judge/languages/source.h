/*
 * Source code as a sequence of tokens, in as much detail as most languages share: a token is a name
 * or number, a quoted text, or one other character. Space and comments only come between them, so
 *
 *     int main (void) // not main()
 *
 * is the five tokens `int`, `main`, `(`, `void` and `)`.
 */
#pragma once

#include "base/span.h"
#include "judge/languages/languages.h"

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

/* Whether the tokens of PHRASE occur anywhere, one after another. */
bool tokens_contain(struct tokens tokens, const char *phrase);

bool token_is_name(struct span token);

/* What source code does, as far as a look at its tokens can tell. Comments never count. */

/* LANGUAGE may be NULL, for a header. */
struct tokens code_tokens(const struct language *language, struct span source);

/*
 * The same, but in a language with headers, without the blocks that a judge never compiles, such as
 * `#if 0` and `#ifdef LOCAL`. The result may point into STORE.
 */
struct tokens code_live(const struct language *language, struct span source, struct buf *store);

/* The first of PHRASES, which ends with NULL, that CODE has; or NULL. */
const char *code_find(struct tokens code, const char *const phrases[]);

#define PHRASES(...) ((const char *const[]){__VA_ARGS__, NULL})

bool code_reads_input(struct tokens code);

/* Whether a line that is not indented reads, prints or calls main, as a script does. */
bool code_acts_at_top_level(struct tokens code);

/* Takes from CODE the NAME in its next `#include "NAME"` or `<NAME>`. False if there is none. */
bool code_next_include(struct tokens *code, struct span *name);

/* Adds each name in the lines of CODE that start with `import` or `from`. */
void code_add_imports(struct tokens code, struct strings *names);
