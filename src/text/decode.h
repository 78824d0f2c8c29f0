/* Turning bytes into UTF-8 text. This is the only module that calls iconv or guesses an encoding.
 */
#pragma once

#include "base/buf.h"
#include "base/diag.h"
#include "text/lines.h"

/*
 * Decodes a case file or an answer file. TEXT points into BYTES if they need no change, and
 * otherwise into STORE. All of it counts as data until text_with_syntax is called.
 *
 * The result is UTF-8 with LF line ends and no NUL. Full-width digits, unusual spaces and the like
 * become ASCII. Each character remains one character, so positions still match the user's file.
 */
bool text_decode(struct span bytes, struct buf *store, struct text *text, struct diag *diag);

struct encoding {
    const char *name; /* as iconv names it */
    struct span mark; /* the byte order mark that the text had; empty if none */
};

/* Removes the byte order mark from the start of BYTES. Without one, the encoding is "UTF-8". */
struct encoding encoding_take_mark(struct span *bytes);

/* Adds BYTES to OUT, converted from the encoding FROM to TO. After a failure OUT is unchanged. */
bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out);

/* Adds TEXT, which is ASCII, with the encoding and the line ends of the file MODEL. */
void text_encode_like(struct span text, struct span model, struct buf *out);

/* Adds BYTES without a byte order mark, converting UTF-16 to UTF-8. Other bytes are not changed. */
void decode_wide(struct span bytes, struct buf *out);

/*
 * States the encoding of all rosters, file names and sources that are not UTF-8, so that none is
 * guessed. NAME must last. Call it before starting any thread. False if iconv does not know it.
 */
bool decode_state_encoding(const char *name);

/* Returns that NAME, or "". */
const char *decode_stated_encoding(void);

/* Returns "UTF-8" if BYTES are valid in it, or else the likeliest of a few legacy encodings. */
const char *decode_guess(struct span bytes);

/* Adds NAME, which is from an archive, as UTF-8. */
void decode_file_name(struct span name, struct buf *out);

/*
 * Adds a student's source like decode_wide, but without a final Ctrl-Z. In encodings such as Big5
 * the second byte of a character can be a backslash, which would join two lines. If the compiler
 * would see that byte (IS_READ_AS_BYTES), the source is converted to UTF-8.
 */
void decode_source(struct span bytes, bool is_read_as_bytes, struct buf *out);

/*
 * Puts BYTES in TEXT as UTF-8, and finds an ENCODING that converts the text back to the same bytes.
 * EXPECTED are words, such as students' names, that tell legacy encodings apart. A wrong guess
 * cannot damage the file. Fails if BYTES are not text.
 */
bool decode_roster(struct span bytes, const struct strings *expected, struct encoding *encoding,
                   struct buf *text);
