/* Making a display of the rows of a case. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/rows.h"

/* A case being read. */
struct reader {
    const struct text *text;
    const struct row *glyph_rows; /* NULL for a display alone */
    const struct row *display_rows;
    struct glyphs own; /* the size of a cell, and the glyphs in the glyph rows */
    struct diag *diag;
};

static bool read_glyph_rows(struct reader *reader)
{
    struct glyphs *own = &reader->own;
    const size_t wanted = (size_t)DIGITS * own->width;
    for (unsigned y = 0; y < own->height; y++) {
        const struct row *row = &reader->glyph_rows[y];
        if (row->drawn ? row->lights > wanted : row->lights != wanted)
            return diag_fail(reader->diag, row_position(reader->text, row),
                             "found %zu lights in a glyph row, wanted %zu: ten digits, %u wide",
                             row->lights, wanted, own->width);
        row_fill(row, y, own->width, own->digits);
    }
    return true;
}

/* The row that the others are measured by: the first, unless it is the odd one out. */
static const struct row *model_row(const struct row *rows, unsigned height)
{
    const struct row *longest = rows;
    bool drawn = false;
    for (unsigned y = 0; y < height; y++) {
        longest = rows[y].lights > longest->lights ? &rows[y] : longest;
        drawn |= rows[y].drawn;
    }
    if (drawn)
        return longest;
    return height > 2 && rows[0].lights != rows[1].lights && rows[1].lights == rows[2].lights
               ? &rows[1]
               : rows;
}

static bool measure_display(const struct reader *reader, size_t *length)
{
    const unsigned width = reader->own.width;
    const struct row *model = model_row(reader->display_rows, reader->own.height);
    *length = (model->lights + width - 1) / width;
    if (*length > MAX_LENGTH)
        return diag_fail(reader->diag, row_position(reader->text, model),
                         "the display has %zu digits, more than the limit of 1,000,000", *length);
    if (*length == 0 || (!model->drawn && model->lights % width != 0))
        return diag_fail(reader->diag, row_position(reader->text, model),
                         "found %zu lights in a display row, wanted a multiple of %u",
                         model->lights, width);
    for (unsigned y = 0; y < reader->own.height; y++) {
        const struct row *row = &reader->display_rows[y];
        if (!row->drawn && row->lights != *length * width)
            return diag_fail(reader->diag, row_position(reader->text, row),
                             "found %zu lights in a display row, wanted %zu like line %zu",
                             row->lights, *length * width, row_position(reader->text, model).line);
    }
    return true;
}

static bool check_display_alone(const struct reader *reader, const struct rules *rules,
                                size_t length)
{
    const struct glyphs *size = &reader->own;
    if (!rules->table_named && length == DIGITS && size->width == STATEMENT_SIDE &&
        size->height == STATEMENT_SIDE)
        return diag_fail(reader->diag, text_end_position(reader->text),
                         "three rows of 30 lights may be a ten-digit display, or a case cut short "
                         "after its glyph rows; name a table with --glyphs, or add the other rows");
    if (rules->strict)
        return diag_fail(reader->diag, row_position(reader->text, reader->display_rows),
                         "found a display alone; --strict wants the glyph rows above it");
    return true;
}

static void add_warnings(const struct reader *reader, struct display *display)
{
    unsigned earlier = 0;
    unsigned later = 0;
    if (reader->glyph_rows && glyphs_find_twins(&display->written, &earlier, &later))
        puzzle_warn(&display->puzzle, row_position(reader->text, reader->glyph_rows),
                    "glyphs %u and %u are the same; the statement has ten different ones", earlier,
                    later);
    if (display->length > STATEMENT_LENGTH)
        puzzle_warn(&display->puzzle, row_position(reader->text, reader->display_rows),
                    "the display has %zu digits; the statement allows %d", display->length,
                    STATEMENT_LENGTH);
    if (glyph_equal(&display->cells[0], &display->glyphs.digits[0]))
        puzzle_warn(&display->puzzle, row_position(reader->text, reader->display_rows),
                    "the display starts with 0, which the statement rules out");
}

struct puzzle *toggle_parse(const struct text *text, const struct rules *rules, struct diag *diag)
{
    const struct glyphs *table = glyphs_of(rules->table);
    const bool named = rules->table_named;
    const struct row_counts counts = {
        .alone = table->height,
        .with_glyphs = 2 * (size_t)(named ? table->height : STATEMENT_SIDE),
    };
    struct rows rows;
    if (!rows_read(text, counts, table->width, &rows, diag))
        return NULL;

    const bool has_glyph_rows = rows.count == counts.with_glyphs;
    const bool table_applies = named || !has_glyph_rows;
    struct reader reader = {
        .text = text,
        .glyph_rows = has_glyph_rows ? rows.items : NULL,
        .display_rows = rows.items + (has_glyph_rows ? rows.count / 2 : 0),
        .own = {.width = table_applies ? table->width : STATEMENT_SIDE,
                .height = table_applies ? table->height : STATEMENT_SIDE},
        .diag = diag,
    };
    size_t length = 0;
    if ((has_glyph_rows && !read_glyph_rows(&reader)) || !measure_display(&reader, &length) ||
        (!has_glyph_rows && !check_display_alone(&reader, rules, length)))
        return NULL;

    struct display *display = display_new(table_applies ? table : &reader.own, rules->option,
                                          length, table_applies ? rules->table->name : "inline");
    if (has_glyph_rows)
        display->written = reader.own;
    for (unsigned y = 0; y < reader.own.height; y++)
        row_fill(&reader.display_rows[y], y, reader.own.width, display->cells);
    display_read(display);
    add_warnings(&reader, display);
    return &display->puzzle;
}
