#include "judge/class/java_names.h"

#include <stdlib.h>

enum { MOST_NESTED = 8, LONGEST_NAME = 200 };

static bool is_name_byte(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

/* The length of the comment or literal that REST starts with, or 0. */
static size_t aside_length(struct span rest)
{
    static const char *const ends[][2] = {
        {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (!span_starts_with(rest, ends[i][0]))
            continue;
        for (size_t at = strlen(ends[i][0]); at < rest.len; at++) {
            if (span_starts_with(span_skip(rest, at), ends[i][1]))
                return at + strlen(ends[i][1]);
            at += rest.data[0] != '/' && rest.data[at] == '\\';
        }
        return rest.len;
    }
    return 0;
}

/* Takes the next name or brace from REST, or the end of a statement. */
static bool next_token(struct span *rest, struct span *token)
{
    while (rest->len > 0) {
        size_t length = 0;
        while (length < rest->len && is_name_byte(rest->data[length]))
            length++;
        const bool wanted = length > 0 || (rest->data[0] && strchr("{};", rest->data[0]));
        if (!wanted)
            length = aside_length(*rest);
        *token = (struct span){rest->data, length > 0 ? length : 1};
        *rest = span_skip(*rest, token->len);
        if (wanted)
            return true;
    }
    return false;
}

static bool is(struct span token, const char *word)
{
    return span_equal(token, span_of(word));
}

struct scan {
    struct buf package; /* with its last dot */
    size_t depth;
    struct span open[MOST_NESTED]; /* the class last declared at each depth */
    bool said_public;              /* in the current declaration */
    struct span public_class;
    struct span main_class; /* the outermost one around main */
    struct buf main;
    size_t main_rank;
};

/* Of several, the program's is the least nested, and then in the public class or in Main. */
static void note_main(struct scan *scan)
{
    if (scan->depth == 0 || scan->depth > MOST_NESTED)
        return;
    const size_t rank =
        4 * (MOST_NESTED + 1 - scan->depth) +
        (span_equal(scan->open[0], scan->public_class) ? 2 : is(scan->open[0], "Main"));
    if (rank <= scan->main_rank)
        return;
    scan->main_rank = rank;
    scan->main_class = scan->open[0];
    buf_clear(&scan->main);
    for (size_t depth = 0; depth < scan->depth; depth++) {
        buf_add_string(&scan->main, depth > 0 ? "$" : "");
        buf_add(&scan->main, scan->open[depth]);
    }
}

static void note(struct scan *scan, struct span previous, struct span token)
{
    const bool declares = is(previous, "class") || is(previous, "interface") ||
                          is(previous, "enum") || is(previous, "record");
    if (!is_name_byte(token.data[0])) {
        scan->depth += is(token, "{");
        scan->depth -= is(token, "}") && scan->depth > 0;
        scan->said_public = false;
    } else if (declares && scan->depth < MOST_NESTED && token.len <= LONGEST_NAME) {
        scan->open[scan->depth] = token;
        if (scan->depth == 0 && scan->said_public)
            scan->public_class = token;
    } else if (is(previous, "void") && is(token, "main")) {
        note_main(scan);
    }
    scan->said_public |= is(token, "public");
}

struct java_names java_names_find(struct span source)
{
    struct scan scan = {0};
    struct span previous = {0};
    for (struct span token; next_token(&source, &token); previous = token) {
        if (!is(token, "package") || previous.len > 0) {
            note(&scan, previous, token);
            continue;
        }
        while (next_token(&source, &token) && !is(token, ";") && scan.package.len < LONGEST_NAME) {
            buf_add(&scan.package, token);
            buf_add_char(&scan.package, '.');
        }
    }
    const struct span file = scan.public_class.len > 0 ? scan.public_class
                             : scan.main_class.len > 0 ? scan.main_class
                                                       : span_of("Main");
    buf_add(&scan.package, scan.main.len > 0 ? buf_span(&scan.main) : file);
    buf_free(&scan.main);
    return (struct java_names){.file = xstrndup(file.data, file.len), .main = scan.package.data};
}

void java_names_free(struct java_names *names)
{
    free(names->file);
    free(names->main);
}
