#include "files/archive/entry_name.h"

#include "base/encoding.h"
#include "base/utf8.h"

/*
 * A name that is not marked as UTF-8 is in its writer's code page, and nothing says which. Every
 * byte is a character in CP437, the zip format's own.
 */
static void add_as_utf8(struct span name, struct buf *out)
{
    static const char *const guesses[] = {"GB18030", "CP437"};
    const size_t start = out->len;
    for (size_t i = 0; i < COUNT_OF(guesses) && !utf8_is_valid(name); i++) {
        if (encoding_convert(guesses[i], "UTF-8", name, out))
            return;
        buf_set_len(out, start);
    }
    buf_add(out, name);
}

void entry_name_decode(struct span name, bool from_windows, struct buf *out)
{
    const size_t start = out->len;
    add_as_utf8(name, out);
    /* Only now: in GB18030, the byte of a backslash can be half of a character. */
    for (size_t i = start; from_windows && i < out->len; i++)
        if (out->data[i] == '\\')
            out->data[i] = '/';
}

void entry_name_add_path(struct span name, bool from_windows, struct buf *out)
{
    const size_t start = out->len;
    entry_name_decode(name, from_windows, out);
    size_t end = start;
    for (struct span rest = span_skip(buf_span(out), start), part; span_split(&rest, '/', &part);) {
        if (part.len <= strlen("..") && span_only_has(part, "."))
            continue;
        if (end > start)
            out->data[end++] = '/';
        memmove(out->data + end, part.data, part.len);
        end += part.len;
    }
    buf_set_len(out, end);
}
