#include "report/markup.h"

#include "text/utf8.h"

#include <assert.h>

/* U+FFFE and U+FFFF are valid UTF-8, but either one makes an XML parser reject the whole file. */
static bool starts_with_a_noncharacter(struct span text)
{
    return span_starts_with_nocase(text, "\xEF\xBF\xBE") ||
           span_starts_with_nocase(text, "\xEF\xBF\xBF");
}

static void add_legal(struct buf *out, struct span text, enum newlines newlines)
{
    const char *start = text.data;
    for (; text.len > 0; text = span_skip(text, 1)) {
        if (starts_with_a_noncharacter(text)) {
            /* Splitting the character after its first byte makes all three bytes get escaped. */
            utf8_add_escaped(out, span_between(start, text.data + 1), newlines);
            start = text.data + 1;
        }
    }
    utf8_add_escaped(out, span_between(start, text.data), newlines);
}

void markup_make_legal(struct buf *out, struct span text)
{
    add_legal(out, text, NEWLINES_KEPT);
}

static void add_text(struct buf *out, struct span text)
{
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    const char *start = text.data;
    for (const char *at = start; at < span_end(text); at++) {
        const uint8_t byte = (uint8_t)*at;
        if (byte < COUNT_OF(entities) && entities[byte]) {
            add_legal(out, span_between(start, at), NEWLINES_ESCAPED);
            buf_add_string(out, entities[byte]);
            start = at + 1;
        }
    }
    add_legal(out, span_between(start, span_end(text)), NEWLINES_ESCAPED);
}

/* Adds the argument for the conversion that REST starts with, and returns what follows that. */
static const char *add_argument(struct buf *out, const char *rest, va_list *arguments)
{
    if (strncmp(rest, ".*s", 3) == 0) {
        const size_t length = (size_t)va_arg(*arguments, int);
        add_text(out, (struct span){va_arg(*arguments, const char *), length});
        return rest + 3;
    }
    if (strncmp(rest, "zu", 2) == 0) {
        buf_add_number(out, va_arg(*arguments, size_t));
        return rest + 2;
    }
    assert(*rest == 's' || *rest == 'u' || *rest == '%');
    if (*rest == 's')
        add_text(out, span_of(va_arg(*arguments, const char *)));
    else if (*rest == 'u')
        buf_add_number(out, va_arg(*arguments, unsigned));
    else
        buf_add_char(out, '%');
    return rest + 1;
}

void markup(struct buf *out, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    for (const char *sign; (sign = strchr(template, '%'));) {
        buf_add(out, span_between(template, sign));
        template = add_argument(out, sign + 1, &arguments);
    }
    buf_add_string(out, template);
    va_end(arguments);
}

void markup_lines(struct buf *out, struct span text)
{
    const char *start = text.data;
    for (; text.len > 0; text = span_skip(text, 1)) {
        if (text.data[0] == '\n' || text.data[0] == '\t' || span_starts_with(text, "\r\n")) {
            add_text(out, span_between(start, text.data));
            if (text.data[0] != '\r')
                buf_add_char(out, text.data[0]);
            start = text.data + 1;
        }
    }
    add_text(out, span_between(start, text.data));
}
