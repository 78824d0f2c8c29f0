/*
 * The one decoding step for case files and answer files.
 *
 * Decoded text is UTF-8 with LF line ends and no NUL, in which look-alike spaces, digits and
 * punctuation have become ASCII. Each character stays one character on its own line, so a position
 * in the text is the same position in the user's file.
 */
#pragma once

#include "base/diag.h"
#include "base/lines.h"

struct text {
    struct span all;
    struct span data; /* ALL without the titles above the data */
    struct dialect dialect;
};

/*
 * Decodes BYTES, taking all of them for data. TEXT points into BYTES if they need no change, and
 * otherwise into STORE.
 */
bool text_decode(struct span bytes, struct buf *store, struct text *text, struct diag *diag);

/* TEXT as a reader with DIALECT sees it, without its titles. */
struct text text_in_dialect(const struct text *text, struct dialect dialect);

/* The position of AT, which points into TEXT. */
struct position text_position(const struct text *text, const char *at);

/* The position just after the last thing in TEXT, where something more was wanted. */
struct position text_end_position(const struct text *text);
