#include "base/text.h"

#include "base/encoding.h"
#include "base/utf8.h"

enum { CTRL_Z = 0x1A };

/* The ASCII character that CODE stands for, or CODE. */
static uint32_t fold(uint32_t code)
{
    if (code >= 0xFF01 && code <= 0xFF5E) /* the full-width forms */
        return code - 0xFF01 + '!';
    if (code == 0x3001) /* the ideographic comma */
        return ',';
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 ||
        code == 0xFEFF)
        return ' ';
    return code;
}

static size_t read_utf16(struct span bytes, bool big_endian, uint32_t *code)
{
    uint32_t units[2] = {0, 0};
    for (size_t i = 0; i < 4 && i < bytes.len; i++)
        units[i / 2] |= (uint32_t)(uint8_t)bytes.data[i] << ((i % 2 == 0) == big_endian ? 8 : 0);
    *code = units[0];
    if (units[0] >> 11 != 0x1B)
        return bytes.len >= 2 ? 2 : 0;
    if (bytes.len < 4 || units[0] >> 10 != 0x36 || units[1] >> 10 != 0x37)
        return 0;
    *code = 0x10000 + ((units[0] & 0x3FF) << 10 | (units[1] & 0x3FF));
    return 4;
}

static struct position end_of(const struct buf *store)
{
    return position_in(buf_span(store), store->len);
}

/* The number of bytes at the start of BYTES that need no change. */
static size_t plain_length(struct span bytes)
{
    size_t length = 0;
    while (length < bytes.len && (int8_t)bytes.data[length] > 0 && bytes.data[length] != '\r')
        length++;
    return length;
}

static bool normalise(struct span bytes, struct buf *store, struct diag *diag)
{
    const char *const encoding = encoding_take_mark(&bytes).name;
    const bool utf8 = strcmp(encoding, "UTF-8") == 0;
    const bool big_endian = strcmp(encoding, "UTF-16BE") == 0;
    uint32_t previous = 0;
    buf_clear(store);
    while (bytes.len > 0) {
        const size_t plain = utf8 && previous != '\r' ? plain_length(bytes) : 0;
        if (plain > 0) {
            buf_add(store, (struct span){bytes.data, plain});
            bytes = span_skip(bytes, plain);
            continue;
        }
        uint32_t code = 0;
        const size_t size = utf8 ? utf8_read(bytes, &code) : read_utf16(bytes, big_endian, &code);
        if (size == 0 && !utf8 && code != CTRL_Z)
            return diag_fail(diag, end_of(store), "found half a character, wanted UTF-16 text");
        if (code == 0)
            return diag_fail(diag, end_of(store),
                             "found a NUL byte, wanted text: UTF-8, or UTF-16 with a byte order "
                             "mark");
        /* A title in an old code page does no harm, and in the data the byte is reported. */
        if (size == 0 && fold(code) == code)
            buf_add_char(store, (char)code);
        else if (code != '\n' || previous != '\r')
            utf8_add(store, code == '\r' ? '\n' : fold(code));
        previous = code;
        bytes = span_skip(bytes, size > 0 ? size : 1);
    }
    return true;
}

static struct span without_final_ctrl_z(struct span text)
{
    const struct span trimmed = span_trim_end(text, "\n");
    return span_ends_with_nocase(trimmed, "\x1A") ? span_trim_end(trimmed, "\x1A") : text;
}

/* Chinese Windows saves in GBK. Only labels need it read, and they all have the character 输. */
static bool normalise_any(struct span bytes, struct buf *store, struct diag *diag)
{
    struct buf converted = {0};
    if (memmem(bytes.data, bytes.len, "\xCA\xE4", 2) &&
        encoding_convert("GBK", "UTF-8", bytes, &converted))
        bytes = buf_span(&converted);
    const bool ok = normalise(bytes, store, diag);
    buf_free(&converted);
    return ok;
}

bool text_decode(struct span bytes, struct buf *store, struct text *text, struct diag *diag)
{
    if (plain_length(bytes) < bytes.len) {
        if (!normalise_any(bytes, store, diag))
            return false;
        bytes = buf_span(store);
    }
    bytes = without_final_ctrl_z(bytes);
    *text = (struct text){.all = bytes, .data = bytes};
    return true;
}

struct text text_in_dialect(const struct text *text, struct dialect dialect)
{
    return (struct text){text->all, lines_skip_titles(text->all, &dialect), dialect};
}

struct position text_position(const struct text *text, const char *at)
{
    return position_in(text->all, (size_t)(at - text->all.data));
}

struct position text_end_position(const struct text *text)
{
    return position_in(text->all, span_trim_end(text->all, " \t\n").len);
}
