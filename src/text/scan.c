#include "text/scan.h"

#include "text/utf8.h"
#include "text/words.h"

static bool is_separator(char c)
{
    static const bool separators[256] = {
        [' '] = true, ['\t'] = true, [','] = true, [';'] = true, ['('] = true,
        [')'] = true, ['['] = true,  [']'] = true, ['"'] = true,
    };
    return separators[(uint8_t)c];
}

bool scan_word(struct span *line, struct span *word)
{
    const char *const end = span_end(*line);
    const char *start = line->data;
    while (start < end && is_separator(*start))
        start++;
    const char *stop = start;
    while (stop < end && !is_separator(*stop))
        stop++;
    *word = span_between(start, stop);
    *line = span_between(stop, end);
    return stop > start;
}

struct scanner scan_start(const struct text *text)
{
    return (struct scanner){
        .line = {text->data.data, 0}, .rest = text->data, .syntax = text->syntax};
}

static bool next_word(struct scanner *scanner, struct span *word)
{
    while (!scan_word(&scanner->line, word))
        if (!lines_next(&scanner->rest, &scanner->syntax, &scanner->line))
            return false;
    return true;
}

/* Returns the rest of the line, from the start of TOKEN. */
static struct span line_from(const struct scanner *scanner, const struct token *token)
{
    return span_between(token->as_written.data, span_end(scanner->line));
}

/* Extends TOKEN to LENGTH bytes, if a word ends there. */
static bool extend_token(struct scanner *scanner, struct token *token, size_t length)
{
    const struct span line = line_from(scanner, token);
    if (length == 0 || (length < line.len && !is_separator(line.data[length])))
        return false;
    token->as_written.len = length;
    scanner->line = span_skip(line, length);
    return true;
}

struct token scan_next(struct scanner *scanner)
{
    struct token token = {.kind = TOKEN_OTHER, .value = UINT64_MAX};
    uint64_t number = 0;
    if (!next_word(scanner, &token.as_written)) {
        token.kind = TOKEN_END;
    } else if (span_is_digits(token.as_written)) {
        token.kind = TOKEN_DIGITS;
        if (token.as_written.len == 1)
            token.value = (uint64_t)(token.as_written.data[0] - '0');
        else if (token.as_written.data[0] != '0')
            span_to_number(token.as_written, UINT64_MAX, &token.value);
    } else if (extend_token(scanner, &token, words_read(line_from(scanner, &token), &number))) {
        token.kind = TOKEN_NUMBER_WORDS;
        token.value = number;
    }
    return token;
}

/* Whether TEXT starts like ",000" or "_000". */
static bool starts_with_group(struct span text)
{
    if (text.len < 4)
        return false;
    if (text.data[0] != ',' && text.data[0] != '_')
        return false;
    return span_is_digits((struct span){text.data + 1, 3});
}

/* Returns the length of the number with grouped digits, such as 10,000, that starts LINE; or 0. */
static size_t grouped_length(struct span line)
{
    size_t first = 0;
    while (first < line.len && is_digit(line.data[first]))
        first++;
    if (first == 0 || first > 3 || line.data[0] == '0')
        return 0;
    size_t length = first;
    while (starts_with_group(span_skip(line, length)))
        length += 4;
    return length > first ? length : 0;
}

struct token scan_next_grouped(struct scanner *scanner)
{
    struct token token = scan_next(scanner);
    if (token.kind != TOKEN_END &&
        extend_token(scanner, &token, grouped_length(line_from(scanner, &token)))) {
        token.kind = TOKEN_DIGITS;
        token.value = UINT64_MAX;
    }
    return token;
}

void token_add_digits(const struct token *token, struct buf *out)
{
    if (token->kind == TOKEN_NUMBER_WORDS) {
        buf_add_number(out, token->value);
        return;
    }
    for (size_t i = 0; i < token->as_written.len; i++)
        if (is_digit(token->as_written.data[i]))
            buf_add_char(out, token->as_written.data[i]);
}

void token_unexpected(const struct text *text, const struct token *token, const char *wanted,
                      struct diag *diag)
{
    if (token->kind == TOKEN_END)
        diag_set(diag, text_end_position(text), "expected %s, found the end of the file", wanted);
    else
        diag_set(diag, text_position(text, token->as_written.data), "expected %s, found '%s'",
                 wanted, excerpt(token->as_written).text);
}
