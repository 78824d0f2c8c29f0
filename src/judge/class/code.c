#include "judge/class/code.h"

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
                                   "fileinput", "open(0", "read(0", "System.in"));
}

bool code_next_include(struct tokens *code, struct span *name)
{
    for (struct span token; tokens_next(code, &token);) {
        if (token.data[0] == '#' && tokens_take(code, "include") && tokens_next(code, &token) &&
            token.len > 2 && token.data[0] == '"') {
            *name = (struct span){token.data + 1, token.len - 2};
            return true;
        }
    }
    return false;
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
