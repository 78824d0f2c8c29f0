#include "solvers/toggle/rows.h"

#include "text/scan.h"
#include "text/utf8.h"

enum { LIT = 1, PLAIN = 2, DRAWN = 4 };

static unsigned traits(char c)
{
    static const uint8_t table[256] = {
        ['1'] = PLAIN | LIT, ['0'] = PLAIN, ['#'] = PLAIN | LIT, ['.'] = PLAIN | DRAWN,
        ['_'] = DRAWN | LIT, [' '] = DRAWN, ['\t'] = DRAWN,      ['|'] = DRAWN | LIT,
    };
    return table[(uint8_t)c];
}

bool is_light(char c)
{
    return traits(c) != 0 && c != ' ' && c != '\t';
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

/* A line such as ### or #..., which is a row of lights in some files and a comment in others. */
static bool is_bare(struct span line)
{
    if (line.len > 0 && is_digit(line.data[0]))
        return false;
    line = span_trim_start(line, " \t");
    return span_starts_with(line, "#") &&
           (span_only_has(line, "# \t,;") || span_only_has(span_trim_start(line, "#"), ". \t"));
}

/* Leaves out the bare lines that are shorter than LEAST_BARE. */
static void collect(const struct text *text, size_t least_bare, struct rows *rows)
{
    rows->count = 0;
    rows->last_gap = 0;
    struct span rest = text->data;
    for (struct span line;
         rows->count < COUNT_OF(rows->items) && lines_next(&rest, &text->dialect, &line);) {
        if (is_blank(line)) {
            rows->last_gap++;
        } else if (!is_bare(line) || span_trim_end(line, " ").len >= least_bare) {
            const bool drawn = is_drawn(line);
            const struct span kept = drawn ? span_trim_end(line, " \t") : line;
            rows->items[rows->count++] = (struct row){
                .line = kept, .drawn = drawn, .spaces = line.len - kept.len, .gap = rows->last_gap};
            rows->last_gap = 0;
        }
    }
}

/* They are rows if others are spelt with # too, or if they are the whole of a display. */
static bool has_bare_comments(const struct rows *rows, unsigned height)
{
    size_t bare = 0;
    size_t bare_at_end = 0;
    bool drawn = false;
    for (const struct row *row = rows->items; row < rows->items + rows->count; row++) {
        const bool found = is_bare(row->line);
        bare += found;
        bare_at_end = found ? bare_at_end + 1 : 0;
        drawn |= row->drawn;
    }
    for (const struct row *row = rows->items; bare > 0 && row < rows->items + rows->count; row++)
        if (!is_bare(row->line) && (has(row->line, '#') || (!drawn && has(row->line, '.'))))
            return false;
    const bool are_display = bare == height && bare_at_end == height && rows->count == 2 * bare;
    return bare > 0 && bare < rows->count && !are_display;
}

/* Takes the next run of lights from the REST of a row. */
static bool next_run(const struct row *row, struct span *rest, struct span *run)
{
    /* Once they are counted, most rows are known to have nothing between their lights. */
    if (!row->drawn && row->lights != row->line.len)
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

bool rows_read(const struct text *text, const struct glyphs *size, size_t most, struct rows *rows,
               struct diag *diag)
{
    assert(most < COUNT_OF(rows->items));
    collect(text, size->width, rows);
    if (has_bare_comments(rows, size->height))
        collect(text, SIZE_MAX, rows);
    for (size_t i = 0; i < rows->count; i++) {
        if (i == most)
            return diag_fail(diag, row_position(text, &rows->items[i]),
                             "found '%s', wanted nothing after the display: one case to a file",
                             excerpt(rows->items[i].line).text);
        if (!count_lights(text, &rows->items[i], diag))
            return false;
    }
    return true;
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
