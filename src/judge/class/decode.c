#include "judge/class/decode.h"

#include "base/utf8.h"

#include <sys/param.h>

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
