#include "text/shell.h"

#include "text/utf8.h"

#include <stdlib.h>

/* Control characters need the $'...' form, so that they do not reach the terminal. */
void shell_add_word(struct buf *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "+,-./:@_";
    if (*word && span_only_has(span_of(word), plain)) {
        buf_printf(out, " %s", word);
        return;
    }
    struct buf text = {0};
    utf8_add_escaped(&text, span_of(word), NEWLINES_ESCAPED);
    const bool escapes = text.len != strlen(word);
    buf_clear(&text);
    for (const char *next = word; *next; next++) {
        if (*next == '\'' || (*next == '\\' && escapes))
            buf_add_string(&text, escapes ? "\\" : "'\\'");
        buf_add_char(&text, *next);
    }
    buf_add_string(out, escapes ? " $'" : " '");
    utf8_add_escaped(out, buf_span(&text), NEWLINES_ESCAPED);
    buf_add_char(out, '\'');
    buf_free(&text);
}

void shell_add_path(struct buf *out, const char *path)
{
    char *word = xasprintf("%s%s", path[0] == '-' ? "./" : "", path);
    shell_add_word(out, word);
    free(word);
}
