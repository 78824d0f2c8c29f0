#include "judge/languages/source.h"

#include <stdlib.h>
#include <sys/param.h>

static bool is_name_byte(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (uint8_t)c >= 0x80;
}

bool token_is_name(struct span token)
{
    return token.len > 0 && is_name_byte(token.data[0]);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool has_at(struct span text, size_t at, struct span part)
{
    return part.len <= text.len - at && memcmp(text.data + at, part.data, part.len) == 0;
}

/* The length of the comment that REST starts with, or 0. MARKS are as in `struct tokens`. */
static size_t comment_length(struct span rest, const char *marks)
{
    struct span closer = span_of(marks);
    struct span opener;
    if (!span_split(&closer, ' ', &opener) || !has_at(rest, 0, opener))
        return 0;
    for (size_t at = opener.len; at < rest.len; at++)
        if (closer.len > 0 ? has_at(rest, at, closer) : is_line_end(rest.data[at]))
            return at + closer.len;
    return rest.len;
}

/* The length of the space or the comment that comes next, or 0. */
static size_t gap_length(const struct tokens *tokens)
{
    size_t length = (uint8_t)tokens->rest.data[0] <= ' ';
    for (const char *const *marks = tokens->comments; length == 0 && marks && *marks; marks++)
        length = comment_length(tokens->rest, *marks);
    return length;
}

/* Only triple quotes hold several lines, so a stray apostrophe hides no more than its own. */
static size_t quoted_length(struct span rest)
{
    const char triple[] = {rest.data[0], rest.data[0], rest.data[0]};
    const struct span quote = {triple, has_at(rest, 0, (struct span){triple, 3}) ? 3 : 1};
    for (size_t at = quote.len; at < rest.len; at++) {
        if (has_at(rest, at, quote))
            return at + quote.len;
        if (quote.len == 1 && is_line_end(rest.data[at]))
            return at;
        at += rest.data[at] == '\\';
    }
    return rest.len;
}

static size_t token_length(struct span rest)
{
    if (rest.data[0] == '"' || rest.data[0] == '\'')
        return quoted_length(rest);
    /* In a number, an apostrophe separates digits: 1'000. */
    const bool number = is_digit(rest.data[0]);
    size_t length = 0;
    while (length < rest.len &&
           (is_name_byte(rest.data[length]) || (number && rest.data[length] == '\'')))
        length++;
    return length > 0 ? length : 1;
}

bool tokens_next(struct tokens *tokens, struct span *token)
{
    for (size_t gap; tokens->rest.len > 0 && (gap = gap_length(tokens)) > 0;)
        tokens->rest = span_skip(tokens->rest, gap);
    if (tokens->rest.len == 0)
        return false;
    *token = (struct span){tokens->rest.data, token_length(tokens->rest)};
    tokens->rest = span_skip(tokens->rest, token->len);
    return true;
}

bool tokens_take(struct tokens *tokens, const char *phrase)
{
    struct tokens after = *tokens;
    struct tokens wanted = {.rest = span_of(phrase)};
    for (struct span word, token; tokens_next(&wanted, &word);)
        if (!tokens_next(&after, &token) || !span_equal(token, word))
            return false;
    *tokens = after;
    return true;
}

bool tokens_contain(struct tokens tokens, const char *phrase)
{
    for (struct span token; !tokens_take(&tokens, phrase);)
        if (!tokens_next(&tokens, &token))
            return false;
    return true;
}

struct tokens code_tokens(const struct language *language, struct span source)
{
    static const char *const usual[] = {"//", "/* */", NULL};
    const bool known = language && language->comments.count > 0;
    return (struct tokens){source, known ? (const char *const *)language->comments.items : usual};
}

const char *code_find(struct tokens code, const char *const phrases[])
{
    while (*phrases && !tokens_contain(code, *phrases))
        phrases++;
    return *phrases;
}

bool code_reads_input(struct tokens code)
{
    return code_find(code, PHRASES("stdin", "scanf", "scanf_s", "getchar", "gets", "cin", "input(",
                                   "fileinput", "open(0", "read(0", "System.in", "\"/dev/stdin\""));
}

bool code_next_include(struct tokens *code, struct span *name)
{
    for (struct span token; tokens_next(code, &token);) {
        if (token.data[0] != '#' || !tokens_take(code, "include") || !tokens_next(code, &token))
            continue;
        const char *end = NULL;
        if (token.data[0] == '<')
            end = memchr(code->rest.data, '>', MIN(code->rest.len, PATH_MAX));
        else if (token.data[0] == '"')
            end = span_end(token) - 1;
        if (end && end > token.data + 1) {
            *name = span_between(token.data + 1, end);
            return true;
        }
    }
    return false;
}

bool code_acts_at_top_level(struct tokens code)
{
    for (struct span rest = code.rest; span_split(&rest, '\n', &code.rest);)
        if (code.rest.len > 0 && !strchr(" \t", code.rest.data[0]) &&
            !code_find(code, PHRASES("def", "lambda", "void", "__name__")) &&
            code_find(code, PHRASES("input(", "print(", "main(", "stdin.read(")))
            return true;
    return false;
}

/* Whether LINE opens a block that only its author's own settings would switch on. */
static bool opens_dead_block(struct tokens line, struct tokens code)
{
    if (tokens_take(&line, "#if 0") || tokens_take(&line, "#ifndef ONLINE_JUDGE"))
        return true;
    struct span name;
    if (!(tokens_take(&line, "#ifdef") || tokens_take(&line, "#if defined(")) ||
        !tokens_next(&line, &name) || span_equal(name, span_of("ONLINE_JUDGE")) ||
        span_starts_with(name, "__"))
        return false;
    char *definition = xasprintf("#define %.*s", (int)name.len, name.data);
    const bool defined = tokens_contain(code, definition);
    free(definition);
    return !defined;
}

struct tokens code_live(const struct language *language, struct span source, struct buf *store)
{
    /* Each block costs a look through the whole source. */
    enum { MAX_BLOCKS = 100 };
    const struct tokens code = code_tokens(language, source);
    if (!language->has_preprocessor)
        return code;
    size_t dead_depth = 0;
    size_t blocks = 0;
    buf_clear(store);
    for (struct span line; span_split(&source, '\n', &line);) {
        const struct span directive = span_trim_start(line, " \t#");
        const bool is_directive = span_starts_with_nocase(span_trim_start(line, " \t"), "#");
        const bool opens = is_directive && span_starts_with_nocase(directive, "if");
        if (dead_depth == 0)
            dead_depth = opens && blocks++ < MAX_BLOCKS &&
                         opens_dead_block(code_tokens(language, line), code);
        else if (opens)
            dead_depth++;
        else if (is_directive && (span_starts_with_nocase(directive, "endif") ||
                                  (dead_depth == 1 && span_starts_with_nocase(directive, "el"))))
            dead_depth--;
        if (dead_depth == 0)
            buf_add(store, line);
        buf_add_char(store, '\n');
    }
    return code_tokens(language, buf_span(store));
}

void code_add_imports(struct tokens code, struct strings *names)
{
    bool importing = false;
    bool in_brackets = false;
    const char *end = NULL;
    for (struct span token; tokens_next(&code, &token); end = span_end(token)) {
        const bool starts_line = !end || memchr(end, '\n', (size_t)(token.data - end)) ||
                                 memchr(end, '\r', (size_t)(token.data - end));
        if ((starts_line && !in_brackets) || token.data[0] == ';')
            importing = false;
        if (importing && token_is_name(token))
            strings_take(names, xstrndup(token.data, token.len));
        importing |= span_equal(token, span_of("import")) || span_equal(token, span_of("from"));
        in_brackets = importing && (token.data[0] == '(' || (in_brackets && token.data[0] != ')'));
    }
}
