/* Views of bytes that somebody else owns, and ASCII tests that ignore the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct span {
    const char *data;
    size_t len;
};

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

/* Whether C is part of a character beyond ASCII. */
static inline bool is_wide(char c)
{
    return (uint8_t)c >= 0x80;
}

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *span_end(struct span span)
{
    return span.data + span.len;
}

/* SPAN without its first COUNT bytes. */
static inline struct span span_skip(struct span span, size_t count)
{
    return (struct span){span.data + count, span.len - count};
}

bool span_equal(struct span a, struct span b);

/* The tests below are inline because each file name goes through dozens of them. */
static inline bool span_starts_with(struct span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return length <= span.len && (length == 0 || memcmp(span.data, prefix, length) == 0);
}

static inline bool span_ends_with(struct span span, const char *suffix)
{
    const size_t length = strlen(suffix);
    return length <= span.len && span_starts_with(span_skip(span, span.len - length), suffix);
}

static inline bool span_starts_with_nocase(struct span span, const char *prefix)
{
    for (size_t i = 0; prefix[i]; i++)
        if (i == span.len || to_lower(span.data[i]) != to_lower(prefix[i]))
            return false;
    return true;
}

static inline bool span_equal_nocase(struct span span, const char *word)
{
    return span_starts_with_nocase(span, word) && strlen(word) == span.len;
}

static inline bool span_ends_with_nocase(struct span span, const char *suffix)
{
    const size_t length = strlen(suffix);
    return length <= span.len &&
           span_starts_with_nocase(span_skip(span, span.len - length), suffix);
}

bool span_contains_nocase(struct span span, const char *word);

/* Whether every byte of SPAN, if it has any, is in SET. */
bool span_only_has(struct span span, const char *set);

/* Whether SPAN is one or more digits. */
bool span_is_digits(struct span span);

/* SPAN without the bytes of SET that it starts with, or ends with. */
struct span span_trim_start(struct span span, const char *set);
struct span span_trim_end(struct span span, const char *set);

/* The number of times that BYTE is in SPAN. */
size_t span_count(struct span span, char byte);

/* The highest byte in SPAN, or 0. It tells quickly that a long text lacks a kind of character. */
uint8_t span_max(struct span span);

/* The number of bytes that A and B start with alike. */
size_t span_common_prefix(struct span a, struct span b);

/* Takes from REST the PART before the next SEPARATOR or the end. False if REST is empty. */
bool span_split(struct span *rest, char separator, struct span *part);

/*
 * Takes the next line from REST, which a program printed: it ends at LF, CRLF or CR, and its
 * trailing white space is dropped. The line is empty if REST is.
 */
struct span span_take_line(struct span *rest);

/* Reads plain decimal digits. False for anything else, or for a value above MAX. */
bool span_to_number(struct span span, uint64_t max, uint64_t *value);

/* The fewest letters to add, drop, change or swap, to turn the start of TYPED into a short WORD. */
size_t edit_distance(const char *typed, const char *word);
