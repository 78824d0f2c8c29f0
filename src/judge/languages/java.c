#include "judge/languages/java.h"

#include "judge/languages/source.h"

#include <stdlib.h>

enum { MAX_NESTED = 8, LONGEST_NAME = 200 };

/* Takes the next name or brace, or the end of a statement. */
static bool next_token(struct tokens *tokens, struct span *token)
{
    while (tokens_next(tokens, token))
        if (token_is_name(*token) || span_only_has(*token, "{};"))
            return true;
    return false;
}

static bool is(struct span token, const char *word)
{
    return span_equal(token, span_of(word));
}

struct scan {
    struct buf package; /* with its last dot */
    size_t depth;
    struct span open[MAX_NESTED]; /* the class last declared at each depth */
    bool said_public;             /* in the current declaration */
    struct span public_class;
    struct span main_class; /* the outermost one around main */
    struct buf main;
    size_t main_rank;
};

/* Of several, the program's is the least nested, and then in the public class or in Main. */
static void note_main(struct scan *scan)
{
    if (scan->depth == 0 || scan->depth > MAX_NESTED)
        return;
    const size_t rank =
        4 * (MAX_NESTED + 1 - scan->depth) +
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
    if (!token_is_name(token)) {
        scan->depth += is(token, "{");
        scan->depth -= is(token, "}") && scan->depth > 0;
        scan->said_public = false;
    } else if (declares && scan->depth < MAX_NESTED && token.len <= LONGEST_NAME) {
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
    static const char *const comments[] = {"//", "/* */", NULL};
    struct tokens tokens = {source, comments};
    struct scan scan = {0};
    struct span previous = {0};
    for (struct span token; next_token(&tokens, &token); previous = token) {
        if (!is(token, "package") || previous.len > 0) {
            note(&scan, previous, token);
            continue;
        }
        while (next_token(&tokens, &token) && !is(token, ";") && scan.package.len < LONGEST_NAME) {
            buf_add(&scan.package, token);
            buf_add_char(&scan.package, '.');
        }
    }
    struct span file = span_of("Main");
    if (scan.public_class.len > 0)
        file = scan.public_class;
    else if (scan.main_class.len > 0)
        file = scan.main_class;
    buf_add(&scan.package, scan.main.len > 0 ? buf_span(&scan.main) : file);
    buf_free(&scan.main);
    return (struct java_names){.file = xstrndup(file.data, file.len),
                               .main = scan.package.data,
                               .is_public = scan.public_class.len > 0};
}

void java_names_free(struct java_names *names)
{
    free(names->file);
    free(names->main);
}
