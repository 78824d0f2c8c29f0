#include "base/span.h"

#include <sys/param.h>

bool span_equal(struct span a, struct span b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

bool span_contains_nocase(struct span span, const char *word)
{
    while (span.len > 0 && !span_starts_with_nocase(span, word))
        span = span_skip(span, 1);
    return span.len > 0 || !*word;
}

bool span_only_has(struct span span, const char *set)
{
    return span_trim_end(span, set).len == 0;
}

bool span_is_digits(struct span span)
{
    for (size_t i = 0; i < span.len; i++)
        if (!is_digit(span.data[i]))
            return false;
    return span.len > 0;
}

struct span span_trim_start(struct span span, const char *set)
{
    while (span.len > 0 && span.data[0] && strchr(set, span.data[0]))
        span = span_skip(span, 1);
    return span;
}

struct span span_trim_end(struct span span, const char *set)
{
    while (span.len > 0 && span.data[span.len - 1] && strchr(set, span.data[span.len - 1]))
        span.len--;
    return span;
}

size_t span_count(struct span span, char byte)
{
    size_t count = 0;
    for (size_t i = 0; i < span.len; i++)
        count += span.data[i] == byte;
    return count;
}

uint8_t span_max(struct span span)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < span.len; i++)
        highest = MAX(highest, (uint8_t)span.data[i]);
    return highest;
}

size_t span_common_prefix(struct span a, struct span b)
{
    size_t same = 0;
    while (same < a.len && same < b.len && a.data[same] == b.data[same])
        same++;
    return same;
}

bool span_split(struct span *rest, char separator, struct span *part)
{
    if (rest->len == 0)
        return false;
    const char *found = memchr(rest->data, separator, rest->len);
    *part = found ? span_between(rest->data, found) : *rest;
    *rest = span_skip(*rest, part->len + (found ? 1 : 0));
    return true;
}

struct span span_take_line(struct span *rest)
{
    struct span line = {rest->data, 0};
    while (line.len < rest->len && line.data[line.len] != '\n' && line.data[line.len] != '\r')
        line.len++;
    *rest = span_skip(*rest, line.len);
    *rest = span_skip(*rest, span_starts_with(*rest, "\r\n") ? 2 : rest->len > 0);
    return span_trim_end(line, " \t\v\f");
}

bool span_to_number(struct span span, uint64_t max, uint64_t *value)
{
    uint64_t number = 0;
    for (size_t i = 0; i < span.len; i++)
        if (!is_digit(span.data[i]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, span.data[i] - '0', &number))
            return false;
    if (span.len == 0 || number > max)
        return false;
    *value = number;
    return true;
}

size_t edit_distance(const char *typed, const char *word)
{
    enum { LONGEST = 32 };
    const size_t height = strnlen(typed, LONGEST);
    const size_t width = strnlen(word, LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t y = 0; y <= height; y++) {
        for (size_t x = 0; x <= width; x++) {
            if (x == 0 || y == 0) {
                cost[y][x] = x + y;
                continue;
            }
            const char letter = to_lower(typed[y - 1]);
            cost[y][x] = MIN(cost[y - 1][x - 1] + (letter != word[x - 1]),
                             MIN(cost[y - 1][x], cost[y][x - 1]) + 1);
            if (x > 1 && y > 1 && letter == word[x - 2] && to_lower(typed[y - 2]) == word[x - 1])
                cost[y][x] = MIN(cost[y][x], cost[y - 2][x - 2] + 1);
        }
    }
    return cost[height][width];
}
