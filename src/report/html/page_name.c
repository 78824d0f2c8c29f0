#include "report/html/page_name.h"

#include "base/utf8.h"

#include <strings.h>

/* Of the name and of the id. Together they stay well below the 255 bytes that systems allow. */
enum { MOST_BYTES = 100 };

static bool is_safe(struct span character)
{
    if (character.len == 1)
        return is_letter(character.data[0]) || is_digit(character.data[0]) ||
               character.data[0] == '-';
    struct buf shown = {0};
    utf8_add_escaped(&shown, character, NEWLINES_ESCAPED);
    const bool printable = shown.len == character.len;
    buf_free(&shown);
    return printable;
}

static void add_safely(struct buf *name, const char *text)
{
    for (struct span rest = utf8_prefix(span_of(text), MOST_BYTES); rest.len > 0;) {
        const struct span character = utf8_first(rest);
        /* A command would take a name that starts with a dash for an option. */
        const bool option = name->len == 0 && character.data[0] == '-';
        buf_add(name, is_safe(character) && !option ? character : span_of("_"));
        rest = span_skip(rest, character.len);
    }
}

/* On Windows, con.html is the console. */
static bool is_a_device(struct span name)
{
    if (name.len == 4 && is_digit(name.data[3]))
        return span_starts_with_nocase(name, "com") || span_starts_with_nocase(name, "lpt");
    return span_equal_nocase(name, "con") || span_equal_nocase(name, "prn") ||
           span_equal_nocase(name, "aux") || span_equal_nocase(name, "nul");
}

static bool is_taken(const struct strings *taken, const char *name)
{
    for (size_t i = 0; i < taken->count; i++)
        if (strcasecmp(taken->items[i], name) == 0)
            return true;
    return false;
}

const char *page_name_take(struct strings *taken, const char *author, const char *id)
{
    struct buf name = {0};
    add_safely(&name, author);
    if (*id && !strstr(author, id)) {
        buf_add_char(&name, '-');
        add_safely(&name, id);
    }
    if (name.len == 0 || is_a_device(buf_span(&name)))
        buf_add_char(&name, '_');
    const size_t stem = name.len;
    buf_add_string(&name, ".html");
    for (size_t copy = 2; is_taken(taken, name.data); copy++) {
        buf_set_len(&name, stem);
        buf_printf(&name, ".%zu.html", copy);
    }
    strings_take(taken, name.data);
    return name.data;
}
