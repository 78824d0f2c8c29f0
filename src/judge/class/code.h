/* What source code does, as far as a look at its tokens can tell. Comments never count. */
#pragma once

#include "judge/class/languages.h"
#include "judge/class/tokens.h"

/* LANGUAGE may be NULL, for a header. */
struct tokens code_tokens(const struct language *language, struct span source);

/* The first of PHRASES, which ends with NULL, that CODE has; or NULL. */
const char *code_find(struct tokens code, const char *const phrases[]);

#define PHRASES(...) ((const char *const[]){__VA_ARGS__, NULL})

bool code_reads_input(struct tokens code);

/* Takes from CODE the NAME in its next `#include "NAME"`. False if there is none. */
bool code_next_include(struct tokens *code, struct span *name);

/* Adds each name in the lines of CODE that start with `import` or `from`. */
void code_add_imports(struct tokens code, struct strings *names);
