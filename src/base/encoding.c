#include "base/encoding.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>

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
