/* How to draw on a stream: colour and block characters on a terminal, plain ASCII elsewhere. */
#pragma once

#include "base/buf.h"

/* The most characters on a line of text that we lay out. */
enum { PAGE_WIDTH = 79 };

/* Zeroed, it is plain. */
struct style {
    bool colour;
    bool unicode;
};

enum tint { TINT_NONE, TINT_STRONG, TINT_FAINT, TINT_GOOD, TINT_BAD, TINT_NOTE };

/* Whether FD is a terminal that understands escape sequences. */
bool style_is_terminal(int fd);

/* Honours NO_COLOR and the locale. */
struct style style_for(int fd);

/* Adds the text, in colour if STYLE has any. */
void style_printf(struct style style, enum tint tint, struct buf *out, const char *format, ...)
    PRINTF_LIKE(4);

/* Adds a bar of PART / WHOLE times WIDTH characters. Only nothing gets no bar at all. */
void style_add_bar(struct style style, uint64_t part, uint64_t whole, size_t width,
                   struct buf *out);

/* Ends the line in OUT, without trailing spaces. */
void style_end_line(struct buf *out);

/* Adds NUMERATOR / DENOMINATOR, rounded half up to PLACES decimals. */
void style_add_decimal(struct buf *out, uint64_t numerator, uint64_t denominator, int places);
