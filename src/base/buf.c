#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

char *buf_reserve(struct buf *buf, size_t extra)
{
    const size_t needed = buf->len + extra + 1;
    if (!buf->data || needed > buf->capacity) {
        buf->capacity = MAX(needed, 2 * buf->capacity + 64);
        buf->data = xrealloc(buf->data, buf->capacity);
        buf->data[buf->len] = '\0';
    }
    return buf->data + buf->len;
}

void buf_set_len(struct buf *buf, size_t len)
{
    buf->len = len;
    if (buf->data)
        buf->data[len] = '\0';
}

void buf_clear(struct buf *buf)
{
    buf_set_len(buf, 0);
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}

void buf_add(struct buf *buf, struct span bytes)
{
    char *room = buf_reserve(buf, bytes.len);
    if (bytes.len > 0)
        memcpy(room, bytes.data, bytes.len);
    buf_set_len(buf, buf->len + bytes.len);
}

void buf_add_string(struct buf *buf, const char *string)
{
    buf_add(buf, span_of(string));
}

void buf_add_char(struct buf *buf, char c)
{
    *buf_reserve(buf, 1) = c;
    buf_set_len(buf, buf->len + 1);
}

void buf_add_number(struct buf *buf, uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    buf_add(buf, (struct span){digits + first, sizeof digits - first});
}

void buf_repeat(struct buf *buf, const char *string, size_t times)
{
    for (size_t i = 0; i < times; i++)
        buf_add_string(buf, string);
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    /* The text usually fits in the room that is left, and is then formatted only once. */
    char *const end = buf_reserve(buf, 0);
    const size_t room = buf->capacity - buf->len;
    va_list trial;
    va_copy(trial, args);
    const int result = vsnprintf(end, room, format, trial);
    va_end(trial);
    const size_t length = (size_t)MAX(result, 0);
    if (length >= room)
        vsnprintf(buf_reserve(buf, length), length + 1, format, args);
    buf_set_len(buf, buf->len + length);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void buf_add_grouped(struct buf *buf, struct span digits, char separator)
{
    for (size_t i = 0; i < digits.len; i++) {
        if (i > 0 && (digits.len - i) % 3 == 0)
            buf_add_char(buf, separator);
        buf_add_char(buf, digits.data[i]);
    }
}

void buf_add_count(struct buf *buf, size_t count, const char *noun)
{
    buf_printf(buf, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *list_separator(size_t index, size_t count, const char *last)
{
    if (index == 0)
        return "";
    return index + 1 == count ? last : ", ";
}
