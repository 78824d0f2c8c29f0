#include "solvers/toggle/rows.h"

#include "base/lines.h"
#include "base/scan.h"
#include "base/utf8.h"

enum { LIT = 1, PLAIN = 2, DRAWN = 4 };

static unsigned traits(char c)
{
    static const uint8_t table[256] = {
        ['1'] = PLAIN | LIT, ['0'] = PLAIN, ['#'] = PLAIN | LIT, ['.'] = PLAIN | DRAWN,
        ['_'] = DRAWN | LIT, [' '] = DRAWN, ['|'] = DRAWN | LIT,
    };
    return table[(uint8_t)c];
}

bool is_light(char c)
{
    return traits(c) != 0 && c != ' ';
}

static bool has(struct span line, char c)
{
    return memchr(line.data, c, line.len) != NULL;
}

/* By a majority, so that one slip is reported where it is, whichever spelling it is in. */
static bool is_drawn(struct span line)
{
    if (!has(line, '_') && !has(line, '|'))
        return false;
    size_t strokes = 0;
    size_t plain = 0;
    for (size_t i = 0; i < line.len; i++) {
        strokes += traits(line.data[i]) == (DRAWN | LIT);
        plain += (traits(line.data[i]) & (PLAIN | DRAWN)) == PLAIN;
    }
    return strokes > plain;
}

static bool is_blank(struct span line)
{
    struct span word;
    return (line.len == 0 || !is_light(line.data[0])) && !scan_word(&line, &word);
}

/* Lines that are rows in some files and padding in others. */
enum { BLANK_LINES = 1, HASH_LINES = 2 };

static void collect(const struct text *text, unsigned width, unsigned taking, struct rows *rows)
{
    rows->count = 0;
    struct span rest = text->data;
    for (struct span line;
         rows->count < COUNT_OF(rows->items) && lines_next(&rest, &text->dialect, &line);) {
        const bool blank = is_blank(line);
        if (blank && !(taking & BLANK_LINES))
            continue;
        if (!blank && span_only_has(line, "# \t,;") &&
            (!(taking & HASH_LINES) || span_trim_end(line, " ").len < width))
            continue;
        const bool drawn = blank || is_drawn(line);
        rows->items[rows->count++] =
            (struct row){.line = drawn ? span_trim_end(line, " \t") : line, .drawn = drawn};
    }
}

static bool fits(size_t count, struct row_counts counts)
{
    return count == counts.alone || count == counts.with_glyphs;
}

/* The top row of a drawing has no uprights, so a display that starts with some has lost it. */
static bool restore_top_row(struct rows *rows, struct row_counts counts)
{
    if (!fits(rows->count + 1, counts))
        return false;
    const size_t top = rows->count + 1 == counts.alone ? 0 : counts.with_glyphs / 2;
    struct row *row = &rows->items[top];
    if (top >= rows->count || !row->drawn || !has(row->line, '|'))
        return false;
    memmove(row + 1, row, (rows->count++ - top) * sizeof *row);
    row->line.len = 0;
    return true;
}

/* Empty lines are padding and lines of # are lights, unless only the opposite makes a case. */
static void find_rows(const struct text *text, struct row_counts counts, unsigned width,
                      struct rows *rows)
{
    collect(text, width, HASH_LINES, rows);
    if (fits(rows->count, counts))
        return;
    bool drawn = false;
    bool dotted = false;
    for (size_t i = 0; i < rows->count; i++) {
        drawn |= rows->items[i].drawn;
        dotted |= has(rows->items[i].line, '.');
    }
    const unsigned taking = dotted ? HASH_LINES : 0;
    struct rows other;
    collect(text, width, taking, &other);
    if (drawn && !fits(other.count, counts) && !restore_top_row(&other, counts))
        collect(text, width, taking | BLANK_LINES, &other);
    if (fits(other.count, counts))
        *rows = other;
}

/* Takes the next run of lights from the REST of a row. */
static bool next_run(const struct row *row, struct span *rest, struct span *run)
{
    if (!row->drawn)
        return scan_word(rest, run);
    *run = *rest;
    rest->len = 0;
    return run->len > 0;
}

static bool count_lights(const struct text *text, struct row *row, struct diag *diag)
{
    const unsigned spelling = row->drawn ? DRAWN : PLAIN;
    for (struct span rest = row->line, run; next_run(row, &rest, &run); row->lights += run.len)
        for (size_t i = 0; i < run.len; i++)
            if (!(traits(run.data[i]) & spelling))
                return diag_fail(diag, text_position(text, run.data + i),
                                 "found '%s', wanted a light: %s",
                                 excerpt(utf8_first(span_skip(run, i))).text,
                                 row->drawn ? "_, | or a space" : "1 or 0");
    return true;
}

struct position row_position(const struct text *text, const struct row *row)
{
    return text_position(text, row->line.data);
}

bool rows_read(const struct text *text, struct row_counts counts, unsigned width, struct rows *rows,
               struct diag *diag)
{
    find_rows(text, counts, width, rows);
    const size_t most = counts.with_glyphs > counts.alone ? counts.with_glyphs : counts.alone;
    for (size_t i = 0; i < rows->count; i++) {
        if (i == most)
            return diag_fail(diag, row_position(text, &rows->items[i]),
                             "found '%s', wanted nothing after the display: one case to a file",
                             excerpt(rows->items[i].line).text);
        if (!count_lights(text, &rows->items[i], diag))
            return false;
    }
    if (fits(rows->count, counts))
        return true;
    return diag_fail(diag, text_end_position(text),
                     "found %zu row%s of lights, wanted %zu (glyphs, then a display) or %zu (a "
                     "display alone)",
                     rows->count, rows->count == 1 ? "" : "s", counts.with_glyphs, counts.alone);
}

void row_fill(const struct row *row, unsigned y, unsigned width, struct glyph *cells)
{
    const unsigned first = y * width;
    unsigned light = first;
    for (struct span rest = row->line, run; next_run(row, &rest, &run);) {
        for (size_t i = 0; i < run.len; i++) {
            cells->bits[light / 64] |= (uint64_t)(traits(run.data[i]) & LIT) << light % 64;
            if (++light == first + width) {
                light = first;
                cells++;
            }
        }
    }
}
