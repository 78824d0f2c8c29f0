#include "solvers/toggle/rows.h"

#include "solvers/toggle/toggle.h"
#include "text/scan.h"
#include "text/utf8.h"

#include <sys/param.h>

enum { LIT = 1, PLAIN = 2, DRAWN = 4 };

static unsigned traits(char c)
{
    static const uint8_t table[256] = {
        ['1'] = PLAIN | LIT, ['0'] = PLAIN, ['#'] = PLAIN | LIT, ['.'] = PLAIN | DRAWN,
        ['_'] = DRAWN | LIT, [' '] = DRAWN, ['\t'] = DRAWN,      ['|'] = DRAWN | LIT,
    };
    return table[(uint8_t)c];
}

/* Takes the next run of lights from the REST of a row. */
static bool next_run(const struct light_row *row, struct span *rest, struct span *run)
{
    /* Most rows have no separators between their lights, which is known once they are counted. */
    if (!row->drawn && row->lights != row->line.len)
        return scan_word(rest, run);
    *run = *rest;
    rest->len = 0;
    return run->len > 0;
}

/* Sets lights of CELL from BITS, starting at light FIRST. They can lie across two of its words. */
static inline void cell_add(struct glyph *cell, unsigned first, unsigned width, uint64_t bits)
{
    cell->bits[first / 64] |= bits << first % 64;
    if (first % 64 + width > 64)
        cell->bits[first / 64 + 1] |= bits >> (64 - first % 64);
}

/* Sets the lights of line Y in each of CELLS, which are WIDTH wide, from ROW. */
static void row_fill(const struct light_row *row, unsigned y, unsigned width, struct glyph *cells)
{
    uint64_t bits = 0; /* the lights that are read but not yet in a cell */
    unsigned count = 0;
    for (struct span rest = row->line, run; next_run(row, &rest, &run);) {
        for (size_t i = 0; i < run.len; i++) {
            bits |= (uint64_t)(traits(run.data[i]) & LIT) << count;
            if (++count == width) {
                cell_add(cells++, y * width, width, bits);
                bits = 0;
                count = 0;
            }
        }
    }
    if (count > 0)
        cell_add(cells, y * width, width, bits);
}

struct position row_position(const struct text *text, const struct light_row *row)
{
    return text_position(text, row->line.data);
}

static bool check_tabs(const struct text *text, const struct block *block, struct diag *diag)
{
    for (const struct light_row *row = block->rows; row < block->rows + block->height; row++) {
        const char *tab = row->drawn ? memchr(row->line.data, '\t', row->line.len) : NULL;
        if (tab)
            return diag_fail(diag, text_position(text, tab),
                             "expected a light (_, | or a space), found a tab");
    }
    return true;
}

static bool block_is_drawn(const struct block *block)
{
    for (unsigned y = 0; y < block->height; y++)
        if (block->rows[y].drawn)
            return true;
    return false;
}

/* Returns the row that the others are compared with: the first, unless it is the only odd one. */
static const struct light_row *model_row(const struct block *block)
{
    const struct light_row *rows = block->rows;
    const struct light_row *longest = rows;
    for (unsigned y = 0; y < block->height; y++)
        longest = rows[y].lights > longest->lights ? &rows[y] : longest;
    if (block_is_drawn(block))
        return longest;
    return block->height > 2 && rows[0].lights != rows[1].lights && rows[1].lights == rows[2].lights
               ? &rows[1]
               : rows;
}

/* Checks that BLOCK is a display of cells WIDTH wide, and counts them. */
static bool block_measure(const struct text *text, const struct block *block, unsigned width,
                          size_t *length, struct diag *diag)
{
    const struct light_row *model = model_row(block);
    *length = (model->lights + width - 1) / width;
    if (*length > MAX_LENGTH)
        return diag_fail(diag, row_position(text, model),
                         "the display has %zu digits, more than the limit of 1,000,000", *length);
    if (!model->drawn && model->lights % width != 0)
        return diag_fail(diag, row_position(text, model),
                         "this display row has %zu lights; expected a multiple of %u",
                         model->lights, width);
    for (const struct light_row *row = block->rows; row < block->rows + block->height; row++)
        if (!row->drawn && row->lights != *length * width)
            return diag_fail(diag, row_position(text, row),
                             "this display row has %zu lights; expected %zu, as on line %zu",
                             row->lights, *length * width, row_position(text, model).line);
    return check_tabs(text, block, diag);
}

struct display *source_read(const struct display_source *source, const struct block *block,
                            struct diag *diag)
{
    const unsigned width = source->glyphs->width;
    size_t length = 0;
    if (!block_measure(source->text, block, width, &length, diag))
        return NULL;
    struct display *display = display_new(source->glyphs, source->toggles, length, source->table);
    for (unsigned y = 0; y < block->height; y++)
        row_fill(&block->rows[y], y, width, display->cells);
    display_read(display);
    return display;
}

bool source_is_drawn(const struct display_source *source)
{
    for (size_t i = 0; i < source->count; i++)
        if (source->rows[i].drawn)
            return true;
    return false;
}

static size_t count_uprights(const struct light_row *row)
{
    return span_count(row->line, '|');
}

/*
 * A digit's top row has no vertical strokes, so a drawing that starts with some has lost that row.
 */
static bool lacks_only_top_row(const struct display_source *source)
{
    return source->count + 1 == source->glyphs->height && count_uprights(source->rows) > 0;
}

static bool needs_no_empty_line(const struct display_source *source)
{
    return source->count == source->glyphs->height || lacks_only_top_row(source);
}

bool source_place_rows(const struct display_source *source, size_t above, struct block *block)
{
    const struct light_row empty = {.line = {source->rows->line.data, 0}, .drawn = true};
    const bool packed = needs_no_empty_line(source);
    block->height = source->glyphs->height;
    for (unsigned y = 0; y < block->height; y++)
        block->rows[y] = empty;
    size_t y = above;
    for (size_t i = 0; i < source->count; i++, y++) {
        y += i > 0 && !packed ? source->rows[i].gap : 0;
        if (y >= block->height)
            return false;
        block->rows[y] = source->rows[i];
    }
    if (packed)
        return y == block->height;
    return above <= source->rows->gap && block->height - y <= source->last_gap &&
           count_uprights(&block->rows[0]) == 0;
}

bool source_is_complete(const struct display_source *source)
{
    if (!source_is_drawn(source))
        return source->count == source->glyphs->height;
    struct block block;
    for (size_t above = 0; above < source->glyphs->height; above++)
        if (source_place_rows(source, above, &block))
            return true;
    return false;
}

bool source_has_solid_top(const struct display_source *source)
{
    const struct light_row *top = source->rows;
    const size_t strokes_wide = span_trim_start(top->line, " \t").len;
    return source->count == source->glyphs->height && top->drawn &&
           count_uprights(top) >= MAX(2, (strokes_wide + STATEMENT_SIDE - 1) / STATEMENT_SIDE);
}

/* Whether C is a lit or a dark light in any notation. */
static bool is_light(char c)
{
    return traits(c) != 0 && c != ' ' && c != '\t';
}

static bool has(struct span line, char c)
{
    return memchr(line.data, c, line.len) != NULL;
}

/* The majority decides, so that a single typo is reported at its own position in any notation. */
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

/* Collects the rows, leaving out lines such as ### that are shorter than LEAST_BARE. */
static void collect(const struct text *text, size_t least_bare, struct light_rows *rows)
{
    rows->count = 0;
    rows->last_gap = 0;
    struct span rest = text->data;
    for (struct span line;
         rows->count < COUNT_OF(rows->items) && lines_next(&rest, &text->syntax, &line);) {
        if (is_blank(line)) {
            rows->last_gap++;
        } else if (!is_bare(line) || span_trim_end(line, " ").len >= least_bare) {
            const bool drawn = is_drawn(line);
            const struct span kept = drawn ? span_trim_end(line, " \t") : line;
            rows->items[rows->count++] = (struct light_row){
                .line = kept, .drawn = drawn, .spaces = line.len - kept.len, .gap = rows->last_gap};
            rows->last_gap = 0;
        }
    }
}

/* Such lines are rows if other rows use # too, or if they make up the whole display. */
static bool has_bare_comments(const struct light_rows *rows, unsigned height)
{
    size_t bare = 0;
    size_t bare_at_end = 0;
    bool drawn = false;
    for (const struct light_row *row = rows->items; row < rows->items + rows->count; row++) {
        const bool found = is_bare(row->line);
        bare += found;
        bare_at_end = found ? bare_at_end + 1 : 0;
        drawn |= row->drawn;
    }
    if (bare == 0 || bare == rows->count)
        return false;
    for (const struct light_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (is_bare(row->line))
            continue;
        if (has(row->line, '#'))
            return false;
        if (!drawn && has(row->line, '.'))
            return false;
    }
    const bool are_display = bare == height && bare_at_end == height && rows->count == 2 * bare;
    return !are_display;
}

static bool count_lights(const struct text *text, struct light_row *row, struct diag *diag)
{
    const unsigned notation = row->drawn ? DRAWN : PLAIN;
    unsigned shared = notation;
#pragma GCC unroll 8
    for (size_t i = 0; i < row->line.len; i++)
        shared &= traits(row->line.data[i]);
    /* Most rows have nothing but lights. */
    if (shared) {
        row->lights = row->line.len;
        return true;
    }
    for (struct span rest = row->line, run; next_run(row, &rest, &run); row->lights += run.len)
        for (size_t i = 0; i < run.len; i++)
            if (!(traits(run.data[i]) & notation))
                return diag_fail(diag, text_position(text, run.data + i),
                                 "found '%s', but a light must be %s",
                                 excerpt(utf8_first(span_skip(run, i))).text,
                                 row->drawn ? "_, | or a space" : "1 or 0");
    return true;
}

bool rows_read(const struct text *text, const struct glyphs *size, size_t most,
               struct light_rows *rows, struct diag *diag)
{
    assert(most < COUNT_OF(rows->items));
    collect(text, size->width, rows);
    if (has_bare_comments(rows, size->height))
        collect(text, SIZE_MAX, rows);
    for (size_t i = 0; i < rows->count; i++) {
        if (i == most)
            return diag_fail(diag, row_position(text, &rows->items[i]),
                             "found '%s' after the display; a file may have only one case",
                             excerpt(rows->items[i].line).text);
        if (!count_lights(text, &rows->items[i], diag))
            return false;
    }
    return true;
}

bool rows_could_be_glyphs(const struct light_rows *rows, size_t height, struct glyphs *glyphs)
{
    if (height == 0 || height > MIN(rows->count, GLYPH_MAX_SIDE))
        return false;
    const size_t lights = rows->items[0].lights;
    for (size_t y = 0; y < height; y++)
        if (rows->items[y].drawn || rows->items[y].lights != lights)
            return false;
    if (lights % DIGITS != 0 || lights > (size_t)DIGITS * GLYPH_MAX_SIDE)
        return false;
    glyphs->width = (unsigned)(lights / DIGITS);
    glyphs->height = (unsigned)height;
    return true;
}

struct block block_of(const struct light_row *first, unsigned height)
{
    assert(height <= GLYPH_MAX_SIDE);
    struct block block;
    block.height = height;
    memcpy(block.rows, first, height * sizeof *first);
    return block;
}

static struct span indent_of(const struct light_row *row)
{
    return span_between(row->line.data, span_trim_start(row->line, " \t").data);
}

struct margins block_margins(const struct block *block, unsigned width)
{
    struct span shared = {NULL, 0};
    for (const struct light_row *row = block->rows; row < block->rows + block->height; row++) {
        if (!row->drawn || row->lights == 0)
            continue;
        if (shared.data)
            shared.len = span_common_prefix(shared, indent_of(row));
        else
            shared = indent_of(row);
    }
    const size_t spaces = shared.len - span_trim_end(shared, " ").len;
    return (struct margins){shared.len - MIN(spaces, width - 1), shared.len};
}

/* Takes COUNT spaces or tabs from the start of ROW, which has them unless it is empty. */
static void row_unindent(struct light_row *row, size_t count)
{
    if (row->drawn && row->lights > 0) {
        assert(count <= indent_of(row).len);
        row->line = span_skip(row->line, count);
        row->lights -= count;
    }
}

struct block block_without_margin(const struct block *block, size_t margin)
{
    struct block inner = block_of(block->rows, block->height);
    for (unsigned y = 0; y < inner.height; y++)
        row_unindent(&inner.rows[y], margin);
    return inner;
}

/* Horizontal strokes belong in the middle of a digit, and vertical ones at its sides. */
static const char *misplaced_stroke(const struct light_row *row)
{
    for (size_t x = 0; row->drawn && x < row->line.len; x++)
        if (row->line.data[x] == (x % STATEMENT_SIDE == 1 ? '|' : '_'))
            return row->line.data + x;
    return NULL;
}

const char *block_misplaced_stroke(const struct block *block)
{
    const char *found = NULL;
    for (unsigned y = 0; !found && y < block->height; y++)
        found = misplaced_stroke(&block->rows[y]);
    return found;
}

/* A drawn row may have lost its trailing spaces, but must still reach the last cell. */
static bool is_ten_cells_wide(const struct light_row *row, unsigned width)
{
    const size_t wanted = (size_t)DIGITS * width;
    if (!row->drawn)
        return row->lights == wanted;
    return row->lights <= wanted &&
           (row->lights > wanted - width || row->lights + row->spaces >= wanted);
}

static const struct light_row *first_of_another_width(const struct block *block, unsigned width)
{
    for (const struct light_row *row = block->rows; row < block->rows + block->height; row++)
        if (!is_ten_cells_wide(row, width))
            return row;
    return NULL;
}

/*
 * Returns the smallest margin that leaves ten cells, preferring one that keeps the strokes in
 * place.
 */
static size_t glyph_margin(const struct block *block, unsigned width)
{
    const struct margins margins = block_margins(block, width);
    size_t chosen = margins.most;
    bool in_place = false;
    for (size_t margin = margins.most + 1; margin-- > margins.least;) {
        const struct block inner = block_without_margin(block, margin);
        if (first_of_another_width(&inner, width) || (in_place && block_misplaced_stroke(&inner)))
            continue;
        chosen = margin;
        in_place = !block_misplaced_stroke(&inner);
    }
    return chosen;
}

static bool refuse_glyph_row(const struct text *text, const struct light_row *row, unsigned width,
                             struct diag *diag)
{
    if (!row->drawn)
        return diag_fail(diag, row_position(text, row),
                         "this glyph row has %zu lights; expected %u (ten digits, each %u wide)",
                         row->lights, DIGITS * width, width);
    const size_t cells =
        MAX((row->lights + width - 1) / width, (row->lights + row->spaces) / width);
    return diag_fail(diag, row_position(text, row),
                     "this row is %zu digit%s wide, but a glyph row has ten digits; if the file "
                     "starts with a display, nothing may follow it",
                     cells, cells == 1 ? "" : "s");
}

/* If only one row has strokes out of place, it has been shifted. If more do, that is the font. */
static bool check_strokes(const struct text *text, const struct block *block, struct diag *diag)
{
    size_t rows = 0;
    for (unsigned y = 0; y < block->height; y++)
        rows += misplaced_stroke(&block->rows[y]) != NULL;
    return rows != 1 || diag_fail(diag, text_position(text, block_misplaced_stroke(block)),
                                  "this stroke is not aligned with the other glyph rows");
}

static bool check_drawn_glyphs(const struct text *text, const struct block *block,
                               const struct glyphs *glyphs, struct diag *diag)
{
    if (!check_tabs(text, block, diag))
        return false;
    return !glyphs_are_3x3(glyphs) || check_strokes(text, block, diag);
}

bool block_read_glyphs(const struct text *text, const struct block *block, struct glyphs *glyphs,
                       struct diag *diag)
{
    const unsigned width = glyphs->width;
    const bool drawn = block_is_drawn(block);
    const struct block inner = block_without_margin(block, drawn ? glyph_margin(block, width) : 0);
    const struct light_row *odd = first_of_another_width(&inner, width);
    if (odd)
        return refuse_glyph_row(text, odd, width, diag);
    if (drawn && !check_drawn_glyphs(text, &inner, glyphs, diag))
        return false;
    for (unsigned y = 0; y < inner.height; y++)
        row_fill(&inner.rows[y], y, width, glyphs->digits);
    return true;
}

/* The rest tells rows of lights from titles and comments, and a toggle case from other files. */

enum { ENOUGH_OF_A_LINE = 256 };

/*
 * Glyph rows in unknown characters must be an error. If they were skipped, other glyphs would
 * apply.
 */
static bool is_like_glyph_row(struct span line)
{
    enum { FEWEST_LIGHTS = 24 };
    if (line.len < FEWEST_LIGHTS)
        return false;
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

/* Whether at least half of the characters of LINE are among MARKS. */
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

/* `#` is also a light, and a row of lights with a typo in it must not be dropped as a comment. */
static bool is_row_of_hashes(struct span line)
{
    const struct span rest = span_trim_start(line, "#");
    if (span_starts_with(line, "# ..") || line_opens_with_prose(rest))
        return false;
    const bool set_apart = line.len - rest.len == 1 || span_starts_with(rest, " ");
    return !set_apart || is_mostly(rest, "#.");
}

static bool is_row_of_lights(struct span line)
{
    if (line.len == 0 || !is_light(line.data[0]))
        return false;
    return is_mostly(line, "10#._|") && !line_opens_with_prose(line);
}

bool toggle_is_data(struct span line)
{
    line = span_trim_start(line, " \t");
    if (span_starts_with(line, "#"))
        return is_row_of_hashes(line);
    if (is_row_of_lights(line))
        return true;
    return !span_only_has(line, "* \t") && is_like_glyph_row(line);
}

enum match_strength toggle_recognise(const struct text *text)
{
    enum { ENOUGH = 24, MAX_FROM_A_ROW = 12, FEWEST_LIGHTS = 3 };
    size_t rows = 0;
    size_t lights = 0;
    size_t others = 0;
    struct span rest = text->data;
    for (struct span line; lights + others < ENOUGH && lines_next(&rest, &text->syntax, &line);) {
        size_t taken = 0;
        for (struct span word; taken < MAX_FROM_A_ROW && scan_word(&line, &word);) {
            for (size_t i = 0; i < word.len && taken < MAX_FROM_A_ROW; i++, taken++) {
                lights += is_light(word.data[i]);
                others += !is_light(word.data[i]);
            }
        }
        rows += taken > 0;
    }
    if (rows >= 2 && lights >= FEWEST_LIGHTS && lights > 4 * others)
        return MATCH_STRONG;
    /* A drawn 1 is only two strokes. */
    return (lights >= FEWEST_LIGHTS || rows >= 2) && lights > 2 * others ? MATCH_WEAK : MATCH_NONE;
}
