/* Reading and writing UTF-8, and escaping any bytes so that they are safe to show. */
#pragma once

#include "base/buf.h"
#include "base/diag.h"

#define UTF8_BOM "\xEF\xBB\xBF"

/* Reads the character that BYTES starts with. Returns its length, or 0 if it is not UTF-8. */
size_t utf8_read(struct span bytes, uint32_t *code);

void utf8_add(struct buf *out, uint32_t code);

/* Adds TEXT in Unicode's composed form, NFC. Bytes that are not UTF-8 are added as they are. */
void utf8_add_normalised(struct buf *out, struct span text);

bool utf8_is_valid(struct span bytes);

/* Returns the first character of BYTES, or its first byte if that is not valid UTF-8. */
struct span utf8_first(struct span bytes);

/* Returns at most MOST bytes from the start of BYTES, without splitting a character. */
struct span utf8_prefix(struct span bytes, size_t most);

/* The number of characters in BYTES; a stray byte counts as one. */
size_t utf8_length(struct span bytes);

/* Returns the width of BYTES on a terminal, where a Chinese character takes two columns. */
size_t utf8_width(struct span bytes);

enum newlines { NEWLINES_ESCAPED, NEWLINES_KEPT };

/*
 * Adds BYTES, with \xNN for each byte that is not UTF-8, or is part of a control character or of
 * one that changes the direction of the text around it.
 */
void utf8_add_escaped(struct buf *out, struct span bytes, enum newlines newlines);

/* Adds STRING escaped, then spaces up to WIDTH columns. */
void utf8_add_padded(struct buf *out, const char *string, size_t width);

/* A short, escaped sample of a user's text, for use within one expression: excerpt(x).text. */
struct excerpt {
    char text[176];
};

/* Returns all of BYTES, or only its start and its end if it is long. */
struct excerpt excerpt(struct span bytes);

/* Returns the position of byte OFFSET in TEXT. */
struct position position_in(struct span text, size_t offset);
