#include "text/utf8.h"

#include <stdio.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

size_t utf8_read(struct span bytes, uint32_t *code)
{
    if (bytes.len == 0)
        return 0;
    /* Nearly all text is ASCII, which is not worth a call into the library. */
    if (!is_wide(bytes.data[0])) {
        *code = (uint8_t)bytes.data[0];
        return 1;
    }
    const int length = u8_mbtoucr(code, (const uint8_t *)bytes.data, bytes.len);
    return length > 0 ? (size_t)length : 0;
}

void utf8_add(struct buf *out, uint32_t code)
{
    uint8_t bytes[4];
    const int length = u8_uctomb(bytes, code, sizeof bytes);
    buf_add(out, (struct span){(const char *)bytes, length > 0 ? (size_t)length : 0});
}

bool utf8_is_valid(struct span bytes)
{
    return bytes.len == 0 || !u8_check((const uint8_t *)bytes.data, bytes.len);
}

void utf8_add_normalised(struct buf *out, struct span text)
{
    if (utf8_length(text) == text.len || !utf8_is_valid(text)) {
        buf_add(out, text);
        return;
    }
    size_t length = 0;
    uint8_t *normal =
        u8_normalize(UNINORM_NFC, (const uint8_t *)text.data, text.len, NULL, &length);
    if (!normal)
        out_of_memory();
    buf_add(out, (struct span){(const char *)normal, length});
    free(normal);
}

struct span utf8_first(struct span bytes)
{
    uint32_t code = 0;
    const size_t length = utf8_read(bytes, &code);
    return (struct span){bytes.data, length == 0 && bytes.len > 0 ? 1 : length};
}

struct span utf8_prefix(struct span bytes, size_t most)
{
    if (bytes.len <= most)
        return bytes;
    for (int i = 0; i < 3 && most > 0 && is_continuation(bytes.data[most]); i++)
        most--;
    return (struct span){bytes.data, most};
}

size_t utf8_length(struct span bytes)
{
    size_t count = 0;
    for (; bytes.len > 0; count++)
        bytes = span_skip(bytes, utf8_first(bytes).len);
    return count;
}

size_t utf8_width(struct span bytes)
{
    size_t width = 0;
    while (bytes.len > 0) {
        uint32_t code = 0;
        const size_t length = utf8_read(bytes, &code);
        const int columns = length > 1 ? uc_width(code, "UTF-8") : 1;
        width += columns < 0 ? 1 : (size_t)columns;
        bytes = span_skip(bytes, length > 0 ? length : 1);
    }
    return width;
}

static bool is_control(uint32_t code)
{
    if (code < 0xA0)
        return code < 0x20 || code >= 0x7F;
    /* Direction marks; line separators, embeddings and overrides; isolates. */
    return code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* Returns the number of bytes at the start of BYTES that are safe to show unescaped. */
static size_t printable_length(struct span bytes, enum newlines newlines)
{
    size_t length = 0;
    while (length < bytes.len) {
        uint32_t code = 0;
        const size_t size = utf8_read(span_skip(bytes, length), &code);
        if (size == 0)
            break;
        const bool is_kept_newline = code == '\n' && newlines == NEWLINES_KEPT;
        if (is_control(code) && !is_kept_newline)
            break;
        length += size;
    }
    return length;
}

void utf8_add_escaped(struct buf *out, struct span bytes, enum newlines newlines)
{
    while (bytes.len > 0) {
        const size_t length = printable_length(bytes, newlines);
        if (length > 0)
            buf_add(out, (struct span){bytes.data, length});
        else
            buf_printf(out, "\\x%02x", (uint8_t)bytes.data[0]);
        bytes = span_skip(bytes, length > 0 ? length : 1);
    }
}

void utf8_add_padded(struct buf *out, const char *string, size_t width)
{
    const size_t start = out->len;
    utf8_add_escaped(out, span_of(string), NEWLINES_ESCAPED);
    const size_t length = utf8_width(span_skip(buf_span(out), start));
    buf_repeat(out, " ", width > length ? width - length : 0);
}

struct excerpt excerpt(struct span bytes)
{
    enum { WHOLE = 42, HEAD = 24, TAIL = 12 };
    struct buf text = {0};
    if (bytes.len > WHOLE) {
        size_t head = HEAD;
        size_t tail = TAIL;
        while (head > HEAD - 3 && is_continuation(bytes.data[head]))
            head--;
        while (tail > TAIL - 3 && is_continuation(bytes.data[bytes.len - tail]))
            tail--;
        utf8_add_escaped(&text, (struct span){bytes.data, head}, NEWLINES_ESCAPED);
        buf_add_string(&text, "...");
        bytes = span_skip(bytes, bytes.len - tail);
    }
    utf8_add_escaped(&text, bytes, NEWLINES_ESCAPED);
    struct excerpt result;
    snprintf(result.text, sizeof result.text, "%s", buf_string(&text));
    buf_free(&text);
    return result;
}

struct position position_in(struct span text, size_t offset)
{
    size_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset; i++) {
        const bool lone_cr = text.data[i] == '\r' && i + 1 < text.len && text.data[i + 1] != '\n';
        if (text.data[i] == '\n' || lone_cr) {
            line++;
            line_start = i + 1;
        }
    }
    const struct span before = {text.data + line_start, offset - line_start};
    return (struct position){line, utf8_length(before) + 1};
}
