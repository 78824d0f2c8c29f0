/* Text whose encoding nobody has stated: a student's source, a receipt, a roster. */
#pragma once

#include "base/encoding.h"

/*
 * Adds BYTES to OUT without a byte order mark, and as UTF-8 if they are UTF-16. Any other bytes
 * stay as they are, as a compiler would have got them.
 */
void decode_wide(struct span bytes, struct buf *out);

/*
 * Puts BYTES in TEXT as UTF-8, and finds an ENCODING that gives the same bytes back. Of the old
 * national ones, it is that in which the text has the most CLUES. False if BYTES are not text.
 */
bool decode_any(struct span bytes, const struct strings *clues, struct encoding *encoding,
                struct buf *text);
