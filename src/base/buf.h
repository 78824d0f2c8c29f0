/* Growing byte buffers. A zeroed one is empty, and the bytes are always followed by a NUL. */
#pragma once

#include "base/alloc.h"
#include "base/span.h"

#include <stdarg.h>

struct buf {
    char *data;
    size_t len;
    size_t capacity;
};

/* Makes room for EXTRA more bytes and returns where they go. Count them with buf_set_len. */
char *buf_reserve(struct buf *buf, size_t extra);

/* Sets the length, within the room that the buffer has. */
void buf_set_len(struct buf *buf, size_t len);

void buf_clear(struct buf *buf);
void buf_free(struct buf *buf);

void buf_add(struct buf *buf, struct span bytes);
void buf_add_string(struct buf *buf, const char *string);
void buf_add_char(struct buf *buf, char c);
void buf_add_number(struct buf *buf, uint64_t number);
void buf_repeat(struct buf *buf, const char *string, size_t times);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2);
void buf_vprintf(struct buf *buf, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

/* Adds DIGITS in groups of three, as in 1,234,567. */
void buf_add_grouped(struct buf *buf, struct span digits, char separator);

/* Adds "1 case" or "2 cases". */
void buf_add_count(struct buf *buf, size_t count, const char *noun);

/* What goes before item INDEX of COUNT in "a, b and c", where LAST is " and ". */
const char *list_separator(size_t index, size_t count, const char *last);

static inline const char *buf_string(const struct buf *buf)
{
    return buf->data ? buf->data : "";
}

static inline struct span buf_span(const struct buf *buf)
{
    return (struct span){buf_string(buf), buf->len};
}
