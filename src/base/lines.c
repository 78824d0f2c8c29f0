/*
 * A title is told from data by what it is made of, and only above the data. Dropping a line of data
 * is worse than refusing a title, so a line that may be data with a slip in it is kept:
 *
 *     Test 3      第1组      Q1      ======      titles
 *     1 2 x       l 2 3      seven   O12         data, to be read or refused at the right place
 */
#include "base/lines.h"

#include "base/label.h"
#include "base/utf8.h"
#include "base/words.h"

#include <sys/param.h>

/* What a line is made of. */
struct makeup {
    size_t prose; /* letters in words that are not data */
    size_t digits;
    size_t data_words;
    size_t others;         /* all else but spaces and separators */
    bool opens_with_prose; /* it has a word before any digit */
};

static struct span word_at(struct span line)
{
    size_t length = 0;
    while (length < line.len && (is_letter(line.data[length]) || is_wide(line.data[length])))
        length++;
    return (struct span){line.data, length};
}

const char *dialect_word(const struct dialect *dialect, struct span word)
{
    for (const char *const *known = dialect->words; known && *known; known++)
        if (span_equal_nocase(word, *known))
            return *known;
    return NULL;
}

static bool is_data_word(struct span word, const struct dialect *dialect)
{
    return word.len > 0 && (words_include(word) || dialect_word(dialect, word));
}

static struct makeup makeup_of(struct span line, const struct dialect *dialect)
{
    enum { ENOUGH = 256 };
    struct makeup makeup = {0};
    line.len = MIN(line.len, ENOUGH);
    while (line.len > 0) {
        const struct span word = word_at(line);
        const size_t letters = utf8_length(word);
        const char c = line.data[0];
        if (is_data_word(word, dialect)) {
            makeup.data_words++;
        } else if (letters >= 2) { /* a letter on its own is more likely a mistyped digit */
            makeup.opens_with_prose |= makeup.digits == 0 && word.len >= 3;
            makeup.prose += letters;
        } else if (is_digit(c)) {
            makeup.digits++;
        } else if (!strchr(" \t,;()[]\"", c) && !(c == '-' && makeup.data_words > 0)) {
            makeup.others++;
        }
        line = span_skip(line, MAX(word.len, 1));
    }
    return makeup;
}

static bool is_claimed(struct span line, const struct dialect *dialect)
{
    return dialect->is_data && dialect->is_data(line);
}

bool line_is_blank(struct span line)
{
    return span_only_has(line, " \t,;");
}

bool line_is_fence(struct span line)
{
    line = span_trim_start(line, " \t");
    return span_starts_with_nocase(line, "```") || span_starts_with_nocase(line, "~~~");
}

bool line_is_comment(struct span line, const struct dialect *dialect)
{
    return span_starts_with_nocase(span_trim_start(line, " \t"), "#") && !is_claimed(line, dialect);
}

bool line_opens_with_prose(struct span line)
{
    return makeup_of(line, &(struct dialect){0}).opens_with_prose;
}

bool line_is_plain_data(struct span line, const struct dialect *dialect)
{
    const struct makeup makeup = makeup_of(line, dialect);
    return makeup.prose + makeup.others == 0 ? makeup.digits + makeup.data_words > 0
                                             : is_claimed(line, dialect);
}

/* `Q1` and `No. 3`, but not a line of data whose first digit is mistyped as a letter like it. */
static bool starts_with_a_name(struct span line, const struct makeup *makeup,
                               const struct dialect *dialect)
{
    line = span_trim_end(span_trim_start(line, " \t"), " \t");
    const struct span word = word_at(line);
    return !span_only_has(word, "OolI") && !is_data_word(word, dialect) &&
           (makeup->prose > 0 || !span_contains_nocase(line, " "));
}

bool line_is_title(struct span line, const struct dialect *dialect)
{
    const struct makeup makeup = makeup_of(line, dialect);
    return (span_only_has(line, "=-* \t") || makeup.opens_with_prose ||
            makeup.prose > makeup.digits || starts_with_a_name(line, &makeup, dialect)) &&
           !is_claimed(line, dialect);
}

bool lines_next(struct span *rest, const struct dialect *dialect, struct span *line)
{
    while (span_split(rest, '\n', line))
        if (line->len == 0 || is_digit(line->data[0]) ||
            (!line_is_comment(*line, dialect) && !line_is_fence(*line)))
            return true;
    return false;
}

/* The data that shares LINE with a label, or nothing. In "Input: 2", the 2 counts the inputs. */
static struct span data_after_label(struct span line, const struct dialect *dialect)
{
    const struct label label = label_read(line);
    const bool shared =
        label.kind == LABEL_INPUT && label.rest.len > 2 && line_is_plain_data(label.rest, dialect);
    return (struct span){label.rest.data, shared ? label.rest.len : 0};
}

static bool is_only_digits(struct span line)
{
    for (size_t i = 0; i < line.len; i++)
        if (!is_digit(line.data[i]) && (i == 0 || line.data[i] != ' '))
            return false;
    return line.len > 0;
}

struct span lines_skip_titles(struct span text, const struct dialect *dialect)
{
    enum { MOST_TITLES = 1000 }; /* a file with more is prose, and may be very long */
    struct span rest = text;
    struct span line;
    for (size_t titles = 0; titles < MOST_TITLES && lines_next(&rest, dialect, &line);) {
        if (is_only_digits(line))
            break;
        if (span_only_has(line, "# \t,;"))
            continue;
        const struct span shared = data_after_label(line, dialect);
        if (shared.len > 0)
            return span_between(shared.data, span_end(text));
        if (!line_is_title(line, dialect))
            break;
        text = rest;
        titles++;
    }
    return text;
}
