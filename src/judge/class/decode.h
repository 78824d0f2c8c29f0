/* Text whose encoding nobody has stated: a student's source, a receipt, a roster. */
#pragma once

#include "base/encoding.h"

/*
 * Adds BYTES to OUT without a byte order mark, and as UTF-8 if they are UTF-16. Any other bytes
 * stay as they are, as a compiler would have got them.
 */
void decode_wide(struct span bytes, struct buf *out);

/* An encoding that BYTES can be read in: UTF-8, or the likeliest of a few old ones. */
const char *decode_guess(struct span bytes);

/*
 * Like decode_wide, and without a final Ctrl-Z. In Big5 and the like, half a character can be a
 * backslash, which would join two lines; so a source that IS_READ_AS_BYTES then becomes UTF-8.
 */
void decode_source(struct span bytes, bool is_read_as_bytes, struct buf *out);

/*
 * Puts BYTES in TEXT as UTF-8, and finds an ENCODING that gives the same bytes back. Of the old
 * national ones, it is that in which the text has the most CLUES. False if BYTES are not text.
 */
bool decode_any(struct span bytes, const struct strings *clues, struct encoding *encoding,
                struct buf *text);
