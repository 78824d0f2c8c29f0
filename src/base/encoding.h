/* Text in encodings other than UTF-8, through iconv. */
#pragma once

#include "base/buf.h"

struct encoding {
    const char *name; /* as iconv knows it */
    struct span mark; /* the byte order mark that the text had; empty if none */
};

/* Takes the byte order mark from the start of BYTES. Without one, the encoding is "UTF-8". */
struct encoding encoding_take_mark(struct span *bytes);

/* Adds BYTES to OUT in the encoding TO. False if they are not all text in FROM that TO can hold. */
bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out);
