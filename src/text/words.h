/* Whole numbers in English words: `seventy-two`, `one hundred and eighty`. */
#pragma once

#include "base/buf.h"

#define WORDS_MAX UINT64_C(999999999999999)

/* Adds NUMBER in words. It must be at most WORDS_MAX. */
void words_write(uint64_t number, struct buf *out);

/* Reads the longest number that TEXT starts with. Returns its length in bytes, or 0 for none. */
size_t words_read(struct span text, uint64_t *number);

/* Whether WORD can be part of a number. */
bool words_include(struct span word);
