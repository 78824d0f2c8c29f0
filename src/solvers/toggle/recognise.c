/* Telling rows of lights from titles and comments, and a toggle case from any other file. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/rows.h"
#include "text/scan.h"
#include "text/utf8.h"

#include <sys/param.h>

enum { ENOUGH_OF_A_LINE = 256 };

/* Glyph rows in marks that we do not know must be refused, or other glyphs would apply. */
static bool is_like_glyph_row(struct span line)
{
    enum { FEWEST_LIGHTS = 24 };
    size_t counts[256] = {0}; /* by the last byte of each character */
    size_t total = 0;
    for (struct span c; total < ENOUGH_OF_A_LINE && line.len > 0; line = span_skip(line, c.len)) {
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

/* Whether at least half of what LINE has is among MARKS. */
static bool is_mostly(struct span line, const char *marks)
{
    size_t found = 0;
    size_t others = 0;
    for (size_t i = 0; i < MIN(line.len, ENOUGH_OF_A_LINE); i++) {
        if (strchr(marks, line.data[i]))
            found++;
        else
            others += !strchr(" \t,;", line.data[i]);
    }
    return found >= others;
}

/* `#` is also a light, and a row of lights with a slip in it must not vanish as a comment. */
static bool is_row_of_hashes(struct span line)
{
    const struct span rest = span_trim_start(line, "#");
    const bool set_apart = line.len - rest.len == 1 || span_starts_with(rest, " ");
    return !span_starts_with(line, "# ..") && !line_opens_with_prose(rest) &&
           (!set_apart || is_mostly(rest, "#."));
}

bool toggle_is_data(struct span line)
{
    line = span_trim_start(line, " \t");
    if (span_starts_with(line, "#"))
        return is_row_of_hashes(line);
    const bool is_row = line.len > 0 && is_light(line.data[0]) && is_mostly(line, "10#._|") &&
                        !line_opens_with_prose(line);
    return is_row || (!span_only_has(line, "* \t") && is_like_glyph_row(line));
}

enum match_strength toggle_recognise(const struct text *text)
{
    enum { ENOUGH = 24, MAX_FROM_A_ROW = 12, FEWEST_LIGHTS = 3 };
    size_t rows = 0;
    size_t lights = 0;
    size_t strays = 0;
    struct span rest = text->data;
    for (struct span line; lights + strays < ENOUGH && lines_next(&rest, &text->dialect, &line);) {
        size_t taken = 0;
        for (struct span word; taken < MAX_FROM_A_ROW && scan_word(&line, &word);) {
            for (size_t i = 0; i < word.len && taken < MAX_FROM_A_ROW; i++, taken++) {
                lights += is_light(word.data[i]);
                strays += !is_light(word.data[i]);
            }
        }
        rows += taken > 0;
    }
    if (rows >= 2 && lights >= FEWEST_LIGHTS && lights > 4 * strays)
        return MATCH_STRONG;
    /* A drawn 1 is only two strokes. */
    return (lights >= FEWEST_LIGHTS || rows >= 2) && lights > 2 * strays ? MATCH_WEAK : MATCH_NONE;
}
