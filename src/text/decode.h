/* Text in encodings other than UTF-8, through iconv. */
#pragma once

#include "base/buf.h"
#include "base/diag.h"
#include "text/lines.h"

struct encoding {
    const char *name; /* as iconv knows it */
    struct span mark; /* the byte order mark that the text had; empty if none */
};

/* Takes the byte order mark from the start of BYTES. Without one, the encoding is "UTF-8". */
struct encoding encoding_take_mark(struct span *bytes);

/* Adds BYTES to OUT in the encoding TO. False if they are not all text in FROM that TO can hold. */
bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out);

/*
 * The one decoding step for case files and answer files.
 *
 * Decoded text is UTF-8 with LF line ends and no NUL, in which look-alike spaces, digits and
 * punctuation have become ASCII. Each character stays one character on its own line, so a position
 * in the text is the same position in the user's file.
 */

/*
 * Decodes BYTES, taking all of them for data. TEXT points into BYTES if they need no change, and
 * otherwise into STORE.
 */
bool text_decode(struct span bytes, struct buf *store, struct text *text, struct diag *diag);

/* TEXT as a reader with DIALECT sees it, without its titles. */
struct text text_with_syntax(const struct text *text, struct data_syntax dialect);

/* The position of AT, which points into TEXT. */
struct position text_position(const struct text *text, const char *at);

/* The position just after the last thing in TEXT, where something more was wanted. */
struct position text_end_position(const struct text *text);

/* Text whose encoding nobody has stated: a student's source, a receipt, a roster. */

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
