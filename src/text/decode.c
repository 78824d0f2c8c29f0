#include "text/decode.h"

#include "text/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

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

bool encoding_is_known(const char *name)
{
    /* After a slash, iconv takes options that drop or replace bad bytes. */
    if (!is_letter(*name) && !is_digit(*name))
        return false;
    if (strchr(name, '/'))
        return false;
    struct buf nothing = {0};
    const bool known = encoding_convert(name, "UTF-8", span_of(""), &nothing);
    buf_free(&nothing);
    return known;
}

static char *stated_encoding;

void decode_state_encoding(const char *name)
{
    free(stated_encoding);
    stated_encoding = name ? xstrdup(name) : NULL;
}

const char *decode_stated_encoding(void)
{
    return stated_encoding;
}

static bool has_nul(struct span bytes)
{
    return memchr(bytes.data, '\0', bytes.len) != NULL;
}

/* Like encoding_take_mark, but unmarked text that is not UTF-8 is in the STATED encoding. */
static struct encoding take_encoding(struct span *bytes, const char *stated)
{
    struct encoding encoding = encoding_take_mark(bytes);
    if (encoding.mark.len > 0 || !stated)
        return encoding;
    /* ASCII in UTF-16 is also valid UTF-8, but has NUL bytes. */
    if (!utf8_is_valid(*bytes) || has_nul(*bytes))
        encoding.name = stated;
    return encoding;
}

struct encoding decode(struct span bytes, const char *encoding, struct buf *out)
{
    struct encoding found = take_encoding(&bytes, encoding);
    if (!encoding_convert(found.name, "UTF-8", bytes, out)) {
        buf_add(out, bytes);
        found.name = NULL;
    }
    return found;
}

void decode_advise(struct span text, struct diag *diag)
{
    if (utf8_is_valid(text) || strstr(diag->text, ENCODING_ADVICE))
        return;
    const size_t length = strlen(diag->text);
    snprintf(diag->text + length, sizeof diag->text - length,
             "; the file is not UTF-8, so " ENCODING_ADVICE);
}

bool may_be_half_a_character(struct span text, size_t index)
{
    return index > 0 && is_wide(text.data[index - 1]);
}

static const char *first_line_end(struct span bytes)
{
    const char *const cr = memchr(bytes.data, '\r', bytes.len);
    const char *const lf = memchr(bytes.data, '\n', bytes.len);
    if (!cr || (lf && lf < cr))
        return "\n";
    return lf ? "\r\n" : "\r";
}

void text_encode_like(struct span text, struct span model, const char *encoding, struct buf *out)
{
    const struct encoding found = take_encoding(&model, encoding);
    const char *const line_end = first_line_end(model);
    struct buf lines = {0};
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_add(&lines, line);
        buf_add_string(&lines, line_end);
    }
    buf_add(out, found.mark);
    const bool is_utf8 = strcmp(found.name, "UTF-8") == 0;
    if (is_utf8 || !encoding_convert("UTF-8", found.name, buf_span(&lines), out))
        buf_add(out, buf_span(&lines));
    buf_free(&lines);
}

/* File names and sources */

/* Like decode. iconv reads Shift JIS's backslash as a yen sign, but paths and compilers do not. */
static void decode_with_backslashes(struct span bytes, const char *encoding, struct buf *out)
{
    struct buf text = {0};
    struct buf backslash = {0};
    const char *const found = decode(bytes, encoding, &text).name;
    if (!found || !encoding_convert(found, "UTF-8", span_of("\\"), &backslash))
        buf_add_char(&backslash, '\\');
    for (struct span rest = buf_span(&text), next; rest.len > 0; rest = span_skip(rest, next.len)) {
        next = utf8_first(rest);
        buf_add(out, span_equal(next, buf_span(&backslash)) ? span_of("\\") : next);
    }
    buf_free(&backslash);
    buf_free(&text);
}

/* Each part is decoded alone, so that a folder has the same name in the paths of all its files. */
void decode_file_name(struct span name, const char *encoding, struct buf *out)
{
    const char *const end = span_end(name);
    for (struct span part; span_split(&name, '/', &part);) {
        if (!encoding || utf8_is_valid(part))
            buf_add(out, part);
        else
            decode_with_backslashes(part, encoding, out);
        if (span_end(part) < end)
            buf_add_char(out, '/');
    }
}

void decode_source(struct span bytes, bool is_read_as_bytes, struct buf *out)
{
    struct buf text = {0};
    struct span source = bytes;
    const bool has_mark = encoding_take_mark(&source).mark.len > 0;
    decode_with_backslashes(bytes, stated_encoding, &text);
    const bool hides_backslashes = span_count(buf_span(&text), '\\') < span_count(source, '\\');
    if (has_mark || has_nul(source))
        source = buf_span(&text);
    if (is_read_as_bytes && hides_backslashes)
        source = buf_span(&text);
    buf_add(out, span_trim_end(source, "\x1A"));
    buf_free(&text);
}

const char *decode_source_encoding(struct span source)
{
    struct buf text = {0};
    const char *const name = decode(source, stated_encoding, &text).name;
    buf_free(&text);
    return name ? name : "ISO-8859-1";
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

/* Whether that is all of BYTES. A search that need not say where is several times faster. */
static bool is_plain(struct span bytes)
{
    return span_max(bytes) < 0x80 && !has_nul(bytes) && !memchr(bytes.data, '\r', bytes.len);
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
                             "a byte order mark, or you must " ENCODING_ADVICE);

        uint32_t code;
        size_t length = utf8_read(bytes, &code);
        if (length == 0) {
            /* An undecoded byte is kept: it is harmless in a title, and is reported elsewhere. */
            length = 1;
            buf_add_char(out, bytes.data[0]);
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

static bool decode_case(struct span bytes, const char *encoding, struct buf *out, struct diag *diag)
{
    struct span body = bytes;
    const char *const marked = encoding_take_mark(&body).name;
    struct buf converted = {0};
    bool is_complete = true;
    if (strcmp(marked, "UTF-8") != 0)
        is_complete = convert_utf16(marked, body, &converted);
    else if (encoding)
        decode(bytes, encoding, &converted);
    const bool ok = normalise(converted.data ? buf_span(&converted) : body, out, diag);
    buf_free(&converted);
    if (ok && !is_complete)
        return diag_fail(diag, end_of(out), "the UTF-16 text has an incomplete character");
    return ok;
}

bool text_decode(struct span bytes, const char *encoding, struct buf *store, struct text *text,
                 struct diag *diag)
{
    if (!is_plain(bytes)) {
        if (!decode_case(bytes, encoding, store, diag))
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
