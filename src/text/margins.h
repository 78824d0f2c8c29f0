/*
 * Margins: the punctuation that starts every line of a quotation or of a comment in source code.
 *
 *     // Sample Input      > 1 2 3      -- Output      % 17888
 */
#pragma once

#include "base/buf.h"
#include "text/lines.h"

/*
 * Replaces the margins of TEXT with spaces, so that positions still match the user's file. TEXT and
 * STORE are as text_decode left them. If there is a margin, TEXT then points into STORE.
 */
void text_blank_margins(struct text *text, struct data_syntax syntax, struct buf *store);
