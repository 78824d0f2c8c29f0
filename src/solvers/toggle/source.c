#include "solvers/toggle/source.h"

#include <sys/param.h>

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

static size_t count_uprights(const struct row *row)
{
    return span_count(row->line, '|');
}

/* The top row of a digit has no uprights, so a drawing that starts with some has an empty one. */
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
    const struct row empty = {.line = {source->rows->line.data, 0}, .drawn = true};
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

bool source_is_whole(const struct display_source *source)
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
    const struct row *top = source->rows;
    const size_t strokes_wide = span_trim_start(top->line, " \t").len;
    return source->count == source->glyphs->height && top->drawn &&
           count_uprights(top) >= MAX(2, (strokes_wide + STATEMENT_SIDE - 1) / STATEMENT_SIDE);
}
