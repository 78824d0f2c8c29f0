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
        if (span_starts_with(*bytes, marked[i].mark.data)) {
            *bytes = span_skip(*bytes, marked[i].mark.len);
            return marked[i];
        }
    }
    return (struct encoding){"UTF-8", span_of("")};
}

/* Calls iconv until it has enough room. A NULL input flushes what the converter has buffered. */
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

/* Like encoding_convert, but after a failure OUT keeps what was converted before it. */
static bool convert_partly(const char *from, const char *to, struct span bytes, struct buf *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)bytes.data;
    const bool ok =
        convert(converter, &in, &bytes.len, out) && convert(converter, NULL, &bytes.len, out);
    iconv_close(converter);
    return ok;
}

bool encoding_convert(const char *from, const char *to, struct span bytes, struct buf *out)
{
    const size_t start = out->len;
    const bool ok = convert_partly(from, to, bytes, out);
    if (!ok && out->len > start)
        buf_set_len(out, start);
    return ok;
}

static const char *first_line_end(struct span bytes)
{
    const char *const cr = memchr(bytes.data, '\r', bytes.len);
    const char *const lf = memchr(bytes.data, '\n', bytes.len);
    if (!cr || (lf && lf < cr))
        return "\n";
    return lf ? "\r\n" : "\r";
}

void text_encode_like(struct span text, struct span model, struct buf *out)
{
    const struct encoding encoding = encoding_take_mark(&model);
    const char *const line_end = first_line_end(model);
    struct buf lines = {0};
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_add(&lines, line);
        buf_add_string(&lines, line_end);
    }
    buf_add(out, encoding.mark);
    if (encoding.mark.len == 0)
        buf_add(out, buf_span(&lines));
    else if (!encoding_convert("UTF-8", encoding.name, buf_span(&lines), out))
        out_of_memory();
    buf_free(&lines);
}

/* Like encoding_take_mark, but also recognises unmarked UTF-16 by its many zero bytes. */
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

/* Decodes BYTES into TEXT. Fails if encoding the text again would not give the same bytes. */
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

/*
 * The fallback for bytes that are not UTF-8
 *
 * Released versions read such names, sources and rosters, so this has to stay. It is the only place
 * that guesses an encoding, and its lists must not grow: no guess is reliable on short text, and
 * --encoding is the answer to a wrong one.
 */

static const char *stated_encoding = "";

bool decode_state_encoding(const char *name)
{
    struct buf nothing = {0};
    const bool known =
        *name && !strchr(name, '/') && encoding_convert(name, "UTF-8", span_of(""), &nothing);
    buf_free(&nothing);
    stated_encoding = name;
    return known;
}

const char *decode_stated_encoding(void)
{
    return stated_encoding;
}

/* Stands for GB18030 or CP1252, whichever has_double_bytes suggests. */
static const char chinese_or_western[] = "";

/* CP437 is the zip format's own encoding, and has a character for every byte. */
static const char *const name_encodings[] = {"GB18030", "CP437", NULL};
static const char *const source_encodings[] = {chinese_or_western, "GB18030", "CP932", NULL};
static const char *const roster_encodings[] = {
    chinese_or_western, "CP1252", "GB18030",   "BIG5",   "CP932",  "CP949",
    "CP1250",           "CP1251", "CP1253",    "CP1254", "CP1255", "CP1256",
    "CP1257",           "CP874",  "MACINTOSH", "CP850",  NULL,
};

/* Whether the non-ASCII bytes mostly come in runs, as in Chinese, and not singly, as in French. */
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

/*
 * Returns the first of the CANDIDATES that can decode BYTES. With EXPECTED words, it must also
 * encode the text back to the same bytes, and the one that gives the most of those words wins.
 */
static const char *guess_encoding(struct span bytes, const char *const candidates[],
                                  const struct strings *expected)
{
    if (utf8_is_valid(bytes))
        return "UTF-8";
    if (*stated_encoding)
        return stated_encoding;
    const char *best = NULL;
    size_t most_found = 0;
    struct buf text = {0};
    for (; *candidates && (expected || !best); candidates++) {
        const char *name = *candidates;
        if (name == chinese_or_western)
            name = has_double_bytes(bytes) ? "GB18030" : "CP1252";
        if (expected ? !decode_exactly(name, bytes, &text)
                     : !encoding_convert(name, "UTF-8", bytes, &text))
            continue;
        size_t found = 0;
        for (size_t i = 0; expected && i < expected->count; i++)
            found += strstr(buf_string(&text), expected->items[i]) != NULL;
        if (!best || found > most_found) {
            best = name;
            most_found = found;
        }
    }
    buf_free(&text);
    return best ? best : "ISO-8859-1";
}

const char *decode_guess(struct span bytes)
{
    return guess_encoding(bytes, source_encodings, NULL);
}

void decode_file_name(struct span name, struct buf *out)
{
    if (utf8_is_valid(name) ||
        !encoding_convert(guess_encoding(name, name_encodings, NULL), "UTF-8", name, out))
        buf_add(out, name);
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

bool decode_roster(struct span bytes, const struct strings *expected, struct encoding *encoding,
                   struct buf *text)
{
    *encoding = take_encoding(&bytes);
    if (strcmp(encoding->name, "UTF-8") == 0)
        encoding->name = guess_encoding(bytes, roster_encodings, expected);
    return decode_exactly(encoding->name, bytes, text);
}

/* Decoding cases and answers */

/* Returns the ASCII character that CODE looks like, or else CODE itself. */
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

/* The number of bytes at the start of BYTES that need no change. */
static size_t plain_length(struct span bytes)
{
    size_t length = 0;
    while (length < bytes.len && (int8_t)bytes.data[length] > 0 && bytes.data[length] != '\r')
        length++;
    return length;
}

/* Whether plain_length would count all of BYTES. Every file is tested, and this way is faster. */
static bool is_all_plain(struct span bytes)
{
    return span_or(bytes) < 0x80 && !memchr(bytes.data, '\0', bytes.len) &&
           !memchr(bytes.data, '\r', bytes.len);
}

static struct position end_of(const struct buf *text)
{
    return position_in(buf_span(text), text->len);
}

/* Copies UTF-8 BYTES to OUT, with LF line ends and with look-alike characters made ASCII. */
static bool normalise(struct span bytes, struct buf *out, struct diag *diag)
{
    buf_clear(out);
    while (bytes.len > 0) {
        const size_t plain = plain_length(bytes);
        buf_add(out, (struct span){bytes.data, plain});
        bytes = span_skip(bytes, plain);
        if (bytes.len == 0)
            break;
        if (bytes.data[0] == '\0')
            return diag_fail(diag, end_of(out),
                             "found a NUL byte; the file must be text in UTF-8, or in UTF-16 with "
                             "a byte order mark");

        uint32_t code;
        size_t length = utf8_read(bytes, &code);
        if (length == 0) {
            /*
             * A stray byte is kept: it is harmless in a title, and is reported if it is in the
             * data. The exception is Latin-1's no-break space.
             */
            length = 1;
            buf_add(out, bytes.data[0] == '\xA0' ? span_of(" ") : (struct span){bytes.data, 1});
        } else if (code == '\r') {
            length += span_starts_with(bytes, "\r\n");
            buf_add_char(out, '\n');
        } else {
            utf8_add(out, fold(code));
        }
        bytes = span_skip(bytes, length);
    }
    return true;
}

/* Converts UTF-16 as far as it is valid. DOS's `copy` can leave a one-byte Ctrl-Z at its end. */
static bool convert_utf16(const char *encoding, struct span bytes, struct buf *out)
{
    bytes.len -= bytes.len % 2 == 1 && span_ends_with(bytes, "\x1A");
    return convert_partly(encoding, "UTF-8", bytes, out);
}

static bool decode_case(struct span bytes, struct buf *out, struct diag *diag)
{
    const struct encoding encoding = encoding_take_mark(&bytes);
    const bool utf16 = strcmp(encoding.name, "UTF-8") != 0;
    struct buf converted = {0};
    const bool valid = !utf16 || convert_utf16(encoding.name, bytes, &converted);
    /* Chinese Windows saves GBK. That matters only if the text has a label in it. */
    const bool gbk = encoding.mark.len == 0 && !utf8_is_valid(bytes) &&
                     encoding_convert("GBK", "UTF-8", bytes, &converted) &&
                     has_non_ascii_label(buf_span(&converted));
    const bool ok = normalise(utf16 || gbk ? buf_span(&converted) : bytes, out, diag);
    buf_free(&converted);
    return ok &&
           (valid || diag_fail(diag, end_of(out), "the UTF-16 text has an incomplete character"));
}

bool text_decode(struct span bytes, struct buf *store, struct text *text, struct diag *diag)
{
    if (!is_all_plain(bytes)) {
        if (!decode_case(bytes, store, diag))
            return false;
        bytes = buf_span(store);
    }
    /* DOS ends a text file with Ctrl-Z. */
    const struct span trimmed = span_trim_end(bytes, "\n");
    if (span_ends_with(trimmed, "\x1A"))
        bytes = span_trim_end(trimmed, "\x1A");
    *text = (struct text){.all = bytes, .data = bytes};
    return true;
}
