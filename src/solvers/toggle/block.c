#include "solvers/toggle/block.h"

#include <sys/param.h>

struct block block_of(const struct row *first, unsigned height)
{
    assert(height <= GLYPH_MAX_SIDE);
    struct block block;
    block.height = height;
    memcpy(block.rows, first, height * sizeof *first);
    return block;
}

static bool block_is_drawn(const struct block *block)
{
    for (unsigned y = 0; y < block->height; y++)
        if (block->rows[y].drawn)
            return true;
    return false;
}

static struct span indent_of(const struct row *row)
{
    return span_between(row->line.data, span_trim_start(row->line, " \t").data);
}

struct margins block_margins(const struct block *block, unsigned width)
{
    struct span shared = {NULL, 0};
    for (const struct row *row = block->rows; row < block->rows + block->height; row++) {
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

void row_unindent(struct row *row, size_t count)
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

/* Bars belong in the middle of a digit, and uprights at its sides. */
static const char *misplaced_stroke(const struct row *row)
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

static bool check_tabs(const struct text *text, const struct block *block, struct diag *diag)
{
    for (const struct row *row = block->rows; row < block->rows + block->height; row++) {
        const char *tab = row->drawn ? memchr(row->line.data, '\t', row->line.len) : NULL;
        if (tab)
            return diag_fail(diag, text_position(text, tab),
                             "found a tab, wanted a light: _, | or a space");
    }
    return true;
}

/* The row that the others are measured by: the first, unless it is the odd one out. */
static const struct row *model_row(const struct block *block)
{
    const struct row *rows = block->rows;
    const struct row *longest = rows;
    for (unsigned y = 0; y < block->height; y++)
        longest = rows[y].lights > longest->lights ? &rows[y] : longest;
    if (block_is_drawn(block))
        return longest;
    return block->height > 2 && rows[0].lights != rows[1].lights && rows[1].lights == rows[2].lights
               ? &rows[1]
               : rows;
}

bool block_measure(const struct text *text, const struct block *block, unsigned width,
                   size_t *length, struct diag *diag)
{
    const struct row *model = model_row(block);
    *length = (model->lights + width - 1) / width;
    if (*length > MAX_LENGTH)
        return diag_fail(diag, row_position(text, model),
                         "the display has %zu digits, more than the limit of 1,000,000", *length);
    if (!model->drawn && model->lights % width != 0)
        return diag_fail(diag, row_position(text, model),
                         "found %zu lights in a display row, wanted a multiple of %u",
                         model->lights, width);
    for (const struct row *row = block->rows; row < block->rows + block->height; row++)
        if (!row->drawn && row->lights != *length * width)
            return diag_fail(diag, row_position(text, row),
                             "found %zu lights in a display row, wanted %zu like line %zu",
                             row->lights, *length * width, row_position(text, model).line);
    return check_tabs(text, block, diag);
}

/* A drawn row may have lost its trailing spaces, but must still reach the last cell. */
static bool is_ten_cells_wide(const struct row *row, unsigned width)
{
    const size_t wanted = (size_t)DIGITS * width;
    if (!row->drawn)
        return row->lights == wanted;
    return row->lights <= wanted &&
           (row->lights > wanted - width || row->lights + row->spaces >= wanted);
}

static const struct row *first_of_another_width(const struct block *block, unsigned width)
{
    for (const struct row *row = block->rows; row < block->rows + block->height; row++)
        if (!is_ten_cells_wide(row, width))
            return row;
    return NULL;
}

/* The least margin that leaves ten cells; before that, one that leaves the strokes in place. */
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

static bool refuse_glyph_row(const struct text *text, const struct row *row, unsigned width,
                             struct diag *diag)
{
    if (!row->drawn)
        return diag_fail(diag, row_position(text, row),
                         "found %zu lights in a glyph row, wanted %u: ten digits, %u wide",
                         row->lights, DIGITS * width, width);
    const size_t cells =
        MAX((row->lights + width - 1) / width, (row->lights + row->spaces) / width);
    return diag_fail(
        diag, row_position(text, row),
        "found a row %zu digit%s wide, wanted a glyph row of ten; or if the file starts "
        "with a display, nothing after it: one case to a file",
        cells, cells == 1 ? "" : "s");
}

/* If only one row has strokes out of place, it has slipped. If more do, that is the font. */
static bool check_strokes(const struct text *text, const struct block *block, struct diag *diag)
{
    size_t rows = 0;
    for (unsigned y = 0; y < block->height; y++)
        rows += misplaced_stroke(&block->rows[y]) != NULL;
    return rows != 1 || diag_fail(diag, text_position(text, block_misplaced_stroke(block)),
                                  "found a stroke out of line with the other glyph rows");
}

bool block_read_glyphs(const struct text *text, const struct block *block, struct glyphs *glyphs,
                       struct diag *diag)
{
    const unsigned width = glyphs->width;
    const bool drawn = block_is_drawn(block);
    const struct block inner = block_without_margin(block, drawn ? glyph_margin(block, width) : 0);
    const struct row *odd = first_of_another_width(&inner, width);
    if (odd)
        return refuse_glyph_row(text, odd, width, diag);
    if (drawn && (!check_tabs(text, &inner, diag) ||
                  (glyphs_are_3x3(glyphs) && !check_strokes(text, &inner, diag))))
        return false;
    for (unsigned y = 0; y < inner.height; y++)
        row_fill(&inner.rows[y], y, width, glyphs->digits);
    return true;
}
