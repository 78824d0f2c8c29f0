#include "base/lines.h"

#include "base/utf8.h"
#include "base/words.h"

#include <sys/param.h>

/* What a line is made of. */
struct makeup {
    size_t prose;   /* letters in words that are not data */
    size_t digits;  /* digits, and the strokes of a drawn display */
    size_t marks;   /* `#` and `.` */
    size_t others;  /* all else but spaces and separators */
    bool has_label; /* it has a word before any digit or stroke */
};

static bool is_wide(char c)
{
    return (uint8_t)c >= 0x80;
}

static struct span word_at(struct span line)
{
    size_t length = 0;
    while (length < line.len && (is_letter(line.data[length]) || is_wide(line.data[length])))
        length++;
    return (struct span){line.data, length};
}

static bool is_data_word(struct span word, const char *keyword)
{
    return words_include(word) || (keyword && span_equal_nocase(word, keyword));
}

static struct makeup makeup_of(struct span line, const char *keyword)
{
    enum { ENOUGH = 256 };
    struct makeup makeup = {0};
    line.len = MIN(line.len, ENOUGH);
    while (line.len > 0) {
        const struct span word = word_at(line);
        const size_t letters = utf8_length(word);
        const char c = line.data[0];
        /* A letter on its own is more likely a mistyped digit than a title. */
        if (letters >= 2 && !is_data_word(word, keyword)) {
            makeup.has_label |= makeup.digits == 0 && word.len >= 3;
            makeup.prose += letters;
        } else if (is_digit(c) || c == '_' || c == '|') {
            makeup.digits++;
        } else if (c == '#' || c == '.') {
            makeup.marks++;
        } else if (!strchr(" \t,;", c)) {
            makeup.others++;
        }
        line = span_skip(line, word.len > 0 ? word.len : 1);
    }
    return makeup;
}

static struct span unindented(struct span line)
{
    while (line.len > 0 && (line.data[0] == ' ' || line.data[0] == '\t'))
        line = span_skip(line, 1);
    return line;
}

/* `#` is also a light, and a row of lights with a slip in it must not vanish as a comment. */
static bool is_comment(struct span line)
{
    size_t hashes = 0;
    while (hashes < line.len && line.data[hashes] == '#')
        hashes++;
    if (hashes == 0)
        return false;
    const struct span rest = span_skip(line, hashes);
    const struct makeup makeup = makeup_of(rest, NULL);
    const bool set_apart = hashes == 1 || span_starts_with(rest, " ");
    return makeup.has_label ||
           (set_apart && makeup.prose + makeup.digits + makeup.others > makeup.marks);
}

static bool is_fence(struct span line)
{
    return span_starts_with(line, "```") || span_starts_with(line, "~~~");
}

bool lines_next(struct span *rest, struct span *line)
{
    while (span_split(rest, '\n', line)) {
        if (line->len == 0 || is_digit(line->data[0]))
            return true;
        const struct span content = unindented(*line);
        if (!is_comment(content) && !is_fence(content))
            return true;
    }
    return false;
}

bool line_is_hashes(struct span line)
{
    return span_starts_with(unindented(line), "#") && span_only_has(line, "# \t,;");
}

/* Glyph rows in marks that we do not know must be refused, or other glyphs would apply. */
static bool is_like_glyph_row(struct span line)
{
    enum { FEWEST_LIGHTS = 24, ENOUGH = 256 };
    size_t counts[256] = {0}; /* by the last byte of each character */
    size_t total = 0;
    for (struct span c; total < ENOUGH && line.len > 0; line = span_skip(line, c.len)) {
        c = utf8_first(line);
        if (!strchr(" \t,;=-", c.data[0])) {
            counts[(uint8_t)c.data[c.len - 1]]++;
            total++;
        }
    }
    size_t most = 0;
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        next = MAX(next, MIN(most, counts[i]));
        most = MAX(most, counts[i]);
    }
    return most + next >= FEWEST_LIGHTS && 2 * (most + next) > total;
}

/* `Q1` and `No. 3`, but not a line of data whose first digit is mistyped. */
static bool starts_with_a_name(struct span line, const struct makeup *makeup, const char *keyword)
{
    line = span_trim_end(unindented(line), " \t");
    const struct span word = word_at(line);
    return !span_only_has(word, "OolIX") && !is_data_word(word, keyword) &&
           (makeup->prose > 0 || !span_contains(line, " "));
}

static bool is_title(struct span line, const char *keyword)
{
    if (span_only_has(line, "=- \t"))
        return true;
    const struct makeup makeup = makeup_of(line, keyword);
    return (makeup.has_label || makeup.prose > makeup.digits + makeup.marks ||
            starts_with_a_name(line, &makeup, keyword)) &&
           !is_like_glyph_row(line);
}

struct span lines_skip_titles(struct span text, const char *keyword)
{
    enum { MOST_TITLES = 1000 }; /* a file with more is prose, and may be very long */
    struct span rest = text;
    struct span line;
    for (size_t titles = 0; titles < MOST_TITLES && lines_next(&rest, &line);) {
        if (span_is_digits(line))
            break;
        if (span_only_has(line, " \t,;") || line_is_hashes(line))
            continue;
        if (!is_title(line, keyword))
            break;
        text = rest;
        titles++;
    }
    return text;
}
