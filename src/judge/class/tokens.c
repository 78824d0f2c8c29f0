#include "judge/class/tokens.h"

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
