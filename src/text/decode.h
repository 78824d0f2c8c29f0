/*
 * Turning bytes into UTF-8 text. This is the only module that calls iconv, and it never guesses.
 *
 * Text is what its byte order mark says, or else UTF-8 if it is valid as that, or else in the
 * encoding that the user stated. An ENCODING parameter is that name, or NULL if there is none.
 * Bytes that fit none of these are kept as they are, and are called undecoded. Whoever would base a
 * result on them must fail instead, with ENCODING_ADVICE.
 */
#pragma once

#include "base/buf.h"
#include "base/diag.h"
#include "text/lines.h"

#define ENCODING_ADVICE                                                                            \
    "name its encoding with --encoding, or with a line such as 'encoding: GBK' in ninegrid.yaml"

/* Describes the names that encoding_is_known accepts. */
#define ENCODING_NAMES "a name from 'iconv -l', such as GBK or CP1252"

/*
 * Decodes a case file or an answer file. TEXT points into BYTES if they need no change, and
 * otherwise into STORE. All of it counts as data until text_with_syntax is called.
 *
 * The result is UTF-8 with LF line ends and no NUL. Full-width digits, unusual spaces and the like
 * become ASCII. Each character remains one character, so positions still match the user's file.
 */
bool text_decode(struct span bytes, const char *encoding, struct buf *store, struct text *text,
                 struct diag *diag);

struct encoding {
    const char *name; /* as iconv names it */
    struct span mark; /* the byte order mark that the text had; empty if none */
};

/* Removes the byte order mark from the start of BYTES. Without one, the encoding is "UTF-8". */
struct encoding encoding_take_mark(struct span *bytes);

/* Adds BYTES to OUT, converted from the encoding FROM to TO. After a failure OUT is unchanged. */
bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out);

bool encoding_is_known(const char *name);

/* Adds TEXT, which is ASCII, with the encoding and the line ends of the file MODEL. */
void text_encode_like(struct span text, struct span model, const char *encoding, struct buf *out);

/*
 * Adds BYTES to OUT as UTF-8, without a byte order mark, and returns the encoding that they had. If
 * they are undecoded, they are added as they are, and its name is NULL.
 */
struct encoding decode(struct span bytes, const char *encoding, struct buf *out);

/* Adds ENCODING_ADVICE to the error in DIAG if TEXT, which it is about, has undecoded bytes. */
void decode_advise(struct span text, struct diag *diag);

/*
 * States the encoding of the text that is outside any folder of cases: rosters, tables and
 * students' work. NAME is copied, and may be NULL. No other thread may be running.
 */
void decode_state_encoding(const char *name);

/* Returns that NAME, or NULL. */
const char *decode_stated_encoding(void);

/* Adds the path NAME as UTF-8. A part of it that is undecoded is added as it is. */
void decode_file_name(struct span name, const char *encoding, struct buf *out);

/*
 * Whether the byte at INDEX in the undecoded TEXT may be the second half of a character. In GBK,
 * Big5 and Shift JIS, that half can be a backslash, a bar or a letter.
 */
bool may_be_half_a_character(struct span text, size_t index);

/*
 * Adds a student's source without a byte order mark or a final Ctrl-Z. It keeps the stated
 * encoding, which its strings and its own declarations may rely on, unless that is UTF-16, or the
 * compiler (IS_READ_AS_BYTES) would take half of a character for a backslash.
 */
void decode_source(struct span bytes, bool is_read_as_bytes, struct buf *out);

/* Returns the encoding to tell a compiler for SOURCE. For an undecoded one, it accepts any byte. */
const char *decode_source_encoding(struct span source);
