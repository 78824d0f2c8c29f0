#include "text/decode.h"

#include "text/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <sys/param.h>

struct encoding encoding_take_mark(struct span *bytes)
{
    static const struct encoding marked[] = {
        {"UTF-8", {UTF8_BOM, 3}}, {"UTF-16LE", {"\xFF\xFE", 2}}, {"UTF-16BE", {"\xFE\xFF", 2}}};
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (span_starts_with_nocase(*bytes, marked[i].mark.data)) {
            *bytes = span_skip(*bytes, marked[i].mark.len);
            return marked[i];
        }
    }
    return (struct encoding){"UTF-8", span_of("")};
}

/* A NULL input asks for what the converter has held back. */
static bool convert(iconv_t converter, char **in, size_t *in_left, struct buf *out)
{
    for (;;) {
        size_t room = 2 * *in_left + 16;
        char *end = buf_reserve(out, room);
        const bool done = iconv(converter, in, in_left, &end, &room) != (size_t)-1;
        buf_set_len(out, (size_t)(end - out->data));
        if (done || errno != E2BIG)
            return done;
    }
}

bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    const size_t start = out->len;
    char *in = (char *)bytes.data;
    const bool ok =
        convert(converter, &in, &bytes.len, out) && convert(converter, NULL, &bytes.len, out);
    iconv_close(converter);
    if (!ok)
        buf_set_len(out, start);
    return ok;
}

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

struct text text_with_syntax(const struct text *text, struct data_syntax dialect)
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

/* Without a mark, UTF-16 shows itself by the zero half of each ASCII character. */
static struct encoding take_encoding(struct span *bytes)
{
    enum { ENOUGH = 1024 };
    struct encoding encoding = encoding_take_mark(bytes);
    const size_t length = MIN(bytes->len, ENOUGH);
    size_t zeros[2] = {0};
    for (size_t i = 0; i < length; i++)
        zeros[i % 2] += bytes->data[i] == '\0';
    if (encoding.mark.len == 0 && zeros[0] + zeros[1] > length / 8)
        encoding.name = zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
    return encoding;
}

void decode_wide(struct span bytes, struct buf *out)
{
    const struct encoding encoding = take_encoding(&bytes);
    if (strcmp(encoding.name, "UTF-8") == 0 ||
        !encoding_convert(encoding.name, "UTF-8", bytes, out))
        buf_add(out, bytes);
}

static bool decode_exactly(const char *name, struct span bytes, struct buf *text)
{
    struct buf again = {0};
    buf_clear(text);
    const bool exact = encoding_convert(name, "UTF-8", bytes, text) &&
                       encoding_convert("UTF-8", name, buf_span(text), &again) &&
                       span_equal(bytes, buf_span(&again));
    buf_free(&again);
    return exact && strlen(buf_string(text)) == text->len;
}

/* Whether most bytes past ASCII come in runs, as in Chinese, and not one by one, as in French. */
static bool has_double_bytes(struct span bytes)
{
    size_t high = 0;
    size_t followers = 0;
    for (size_t i = 1; i < bytes.len; i++) {
        high += (uint8_t)bytes.data[i] >= 0x80;
        followers += (uint8_t)bytes.data[i] >= 0x80 && (uint8_t)bytes.data[i - 1] >= 0x80;
    }
    return 3 * followers > high;
}

const char *decode_guess(struct span bytes)
{
    const char *const names[] = {has_double_bytes(bytes) ? "GB18030" : "CP1252", "GB18030",
                                 "CP932"};
    if (utf8_is_valid(bytes))
        return "UTF-8";
    struct buf text = {0};
    size_t i = 0;
    while (i < COUNT_OF(names) && !encoding_convert(names[i], "UTF-8", bytes, &text))
        i++;
    buf_free(&text);
    return i < COUNT_OF(names) ? names[i] : "ISO-8859-1";
}

void decode_source(struct span bytes, bool is_read_as_bytes, struct buf *out)
{
    struct buf text = {0};
    struct buf converted = {0};
    decode_wide(bytes, &text);
    const struct span source = span_trim_end(buf_span(&text), "\x1A");
    const bool hides_backslashes =
        is_read_as_bytes && encoding_convert(decode_guess(source), "UTF-8", source, &converted) &&
        span_count(buf_span(&converted), '\\') < span_count(source, '\\');
    buf_add(out, hides_backslashes ? buf_span(&converted) : source);
    buf_free(&converted);
    buf_free(&text);
}

static size_t count_clues(const char *text, const struct strings *clues)
{
    size_t count = 0;
    for (size_t i = 0; i < clues->count; i++)
        count += strstr(text, clues->items[i]) != NULL;
    return count;
}

/* A wrong choice garbles only our messages, since the file goes back to the same bytes. */
static const char *likeliest_encoding(struct span bytes, const struct strings *clues)
{
    const char *const names[] = {
        has_double_bytes(bytes) ? "GB18030" : "CP1252",
        "CP1252",
        "GB18030",
        "BIG5",
        "CP932",
        "CP949",
        "CP1250",
        "CP1251",
        "CP1253",
        "CP1254",
        "CP1255",
        "CP1256",
        "CP1257",
        "CP874",
        "MACINTOSH",
        "CP850",
    };
    const char *chosen = NULL;
    size_t most = 0;
    struct buf text = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!decode_exactly(names[i], bytes, &text))
            continue;
        const size_t found = count_clues(buf_string(&text), clues);
        if (!chosen || found > most) {
            chosen = names[i];
            most = found;
        }
    }
    buf_free(&text);
    return chosen ? chosen : "ISO-8859-1";
}

bool decode_any(struct span bytes, const struct strings *clues, struct encoding *encoding,
                struct buf *text)
{
    *encoding = take_encoding(&bytes);
    if (strcmp(encoding->name, "UTF-8") == 0 && !utf8_is_valid(bytes))
        encoding->name = likeliest_encoding(bytes, clues);
    return decode_exactly(encoding->name, bytes, text);
}
