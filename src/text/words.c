#include "text/words.h"

enum { HUNDRED = 100, THOUSAND = 1000 };

#define AND UINT64_MAX
#define UNKNOWN (UINT64_MAX - 1)

static const struct {
    const char *word;
    uint64_t value;
} vocabulary[] = {
    {"zero", 0},
    {"one", 1},
    {"two", 2},
    {"three", 3},
    {"four", 4},
    {"five", 5},
    {"six", 6},
    {"seven", 7},
    {"eight", 8},
    {"nine", 9},
    {"ten", 10},
    {"eleven", 11},
    {"twelve", 12},
    {"thirteen", 13},
    {"fourteen", 14},
    {"fifteen", 15},
    {"sixteen", 16},
    {"seventeen", 17},
    {"eighteen", 18},
    {"nineteen", 19},
    {"twenty", 20},
    {"thirty", 30},
    {"forty", 40},
    {"fifty", 50},
    {"sixty", 60},
    {"seventy", 70},
    {"eighty", 80},
    {"ninety", 90},
    {"hundred", HUNDRED},
    {"thousand", THOUSAND},
    {"million", 1000000},
    {"billion", 1000000000},
    {"trillion", 1000000000000},
    {"and", AND},
};

static const uint64_t largest_scale = (WORDS_MAX + 1) / THOUSAND;

static void add_word(const char *before, uint64_t value, struct buf *out)
{
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        if (vocabulary[i].value == value)
            buf_printf(out, "%s%s", before, vocabulary[i].word);
}

static void write_below_thousand(const char *before, uint64_t number, struct buf *out)
{
    if (number >= HUNDRED) {
        add_word(before, number / HUNDRED, out);
        add_word(" ", HUNDRED, out);
        before = " and ";
        number %= HUNDRED;
    }
    if (number > 20 && number % 10 != 0) {
        add_word(before, number - number % 10, out);
        add_word("-", number % 10, out);
    } else if (number > 0) {
        add_word(before, number, out);
    }
}

void words_write(uint64_t number, struct buf *out)
{
    if (number == 0)
        add_word("", 0, out);
    const char *before = "";
    for (uint64_t scale = largest_scale; scale > 0; scale /= THOUSAND) {
        const uint64_t group = number / scale % THOUSAND;
        if (group == 0)
            continue;
        write_below_thousand(*before && scale == 1 && group < HUNDRED ? " and " : before, group,
                             out);
        before = " ";
        if (scale > 1)
            add_word(before, scale, out);
    }
}

static uint64_t value_of(struct span word)
{
    if (word.len == 0)
        return UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        if (span_equal_nocase(word, vocabulary[i].word))
            return vocabulary[i].value;
    return UNKNOWN;
}

bool words_include(struct span word)
{
    return value_of(word) != UNKNOWN;
}

/* Takes the next word from REST if its value is from LEAST to MOST. */
static bool take(struct span *rest, uint64_t least, uint64_t most, uint64_t *value)
{
    size_t start = 0;
    while (start < rest->len && strchr(" \t,-", rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->len && is_letter(rest->data[end]))
        end++;
    const uint64_t found = value_of((struct span){rest->data + start, end - start});
    if (found < least || found > most)
        return false;
    *value = found;
    *rest = span_skip(*rest, end);
    return true;
}

/* Takes a number from 1 to 99, with an optional "and" before it. Returns 0 if there is none. */
static uint64_t take_below_hundred(struct span *rest)
{
    struct span after = *rest;
    uint64_t number = 0;
    uint64_t units = 0;
    take(&after, AND, AND, &number);
    if (!take(&after, 1, HUNDRED - 1, &number))
        return 0;
    if (number >= 20)
        take(&after, 1, 9, &units);
    *rest = after;
    return number + units;
}

static uint64_t take_below_thousand(struct span *rest)
{
    const uint64_t number = take_below_hundred(rest);
    uint64_t hundred = 0;
    if (number == 0 || number > 9 || !take(rest, HUNDRED, HUNDRED, &hundred))
        return number;
    return number * hundred + take_below_hundred(rest);
}

size_t words_read(struct span text, uint64_t *number)
{
    struct span rest = text;
    if (text.len == 0 || !is_letter(text.data[0]) || take(&rest, AND, AND, number))
        return 0;
    if (take(&rest, 0, 0, number))
        return text.len - rest.len;
    *number = 0;
    for (uint64_t above = WORDS_MAX;;) {
        const uint64_t group = take_below_thousand(&rest);
        uint64_t scale = 1;
        const bool scaled = group > 0 && take(&rest, THOUSAND, above - 1, &scale);
        *number += group * scale;
        if (!scaled)
            return text.len - rest.len;
        above = scale;
    }
}
