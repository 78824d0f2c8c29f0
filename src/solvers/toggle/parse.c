/* Parsing the rows of a case into a display, and deciding which glyphs apply to it. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/drawn.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

#define TABLE_FOR_STROKES "seven-segment"

/* A case being read. */
struct display_reader {
    const struct text *text;
    const struct rules *rules;
    struct light_rows rows;
    bool has_glyph_rows;
    struct glyphs own; /* from its glyph rows; their size is that of a named table, or else 3x3 */
    struct display_source source;
    struct diag *diag;
};

/* Returns the display that follows the first GLYPH_ROWS rows, with the glyphs that would apply. */
static struct display_source source_after(const struct display_reader *reader, size_t glyph_rows)
{
    const struct rules *rules = reader->rules;
    struct display_source source = {
        .text = reader->text,
        .rows = reader->rows.items + glyph_rows,
        .count = reader->rows.count - MIN(glyph_rows, reader->rows.count),
        .last_gap = reader->rows.last_gap,
        .toggles = rules->option,
    };
    if (glyph_rows > 0 && !rules->table_named) {
        source.glyphs = &reader->own;
        source.table = "inline";
    } else {
        source.glyphs = glyphs_of(rules->table);
        source.table = rules->table->name;
    }
    return source;
}

static bool find_display(struct display_reader *reader)
{
    const unsigned alone = glyphs_of(reader->rules->table)->height;
    const unsigned height = reader->own.height;
    if (!rows_read(reader->text, &reader->own, MAX(alone, 2 * height), &reader->rows, reader->diag))
        return false;
    reader->source = source_after(reader, height);
    reader->has_glyph_rows = source_is_complete(&reader->source);
    if (!reader->has_glyph_rows)
        reader->source = source_after(reader, 0);
    return source_is_complete(&reader->source) ||
           diag_fail(reader->diag, text_end_position(reader->text),
                     "found %zu row%s of lights; expected %u (glyphs, then a display) or %u (a "
                     "display alone)",
                     reader->rows.count, reader->rows.count == 1 ? "" : "s", 2 * height, alone);
}

static bool is_drawn_with_no_table(const struct display_reader *reader)
{
    return !reader->has_glyph_rows && !reader->rules->table_named &&
           source_is_drawn(&reader->source);
}

static bool find_glyphs(struct display_reader *reader)
{
    struct display_source *source = &reader->source;
    if (reader->has_glyph_rows) {
        const struct block block = block_of(reader->rows.items, reader->own.height);
        return block_read_glyphs(reader->text, &block, &reader->own, reader->diag);
    }
    if (!is_drawn_with_no_table(reader) || source_has_solid_top(source))
        return true;
    const struct table *table = reader->rules->find_table(TABLE_FOR_STROKES, &glyphs_type,
                                                          reader->rules->place, reader->diag);
    if (table && glyphs_of(table)->height == source->glyphs->height) {
        source->glyphs = glyphs_of(table);
        source->table = table->name;
    }
    return table != NULL;
}

/*
 * If the rows have no mark for a dark light, their spaces may be dark lights and not separators.
 * Fails if that gives another number than DISPLAY does.
 */
static bool check_spaces(const struct display_reader *reader, struct block block,
                         const struct display *display)
{
    for (struct light_row *row = block.rows; row < block.rows + block.height; row++) {
        if (!span_only_has(row->line, "#1 "))
            return true;
        row->line = span_trim_end(row->line, " ");
        row->lights = row->line.len;
        row->drawn = true;
    }
    const struct margins margins = block_margins(&block, display->glyphs.width);
    struct buf answers[2] = {{0}};
    bool ambiguous = false;
    readings_add_answer(display->candidates, display->length, &answers[0]);
    for (size_t margin = margins.least; !ambiguous && margin <= margins.most; margin++) {
        const struct block inner = block_without_margin(&block, margin);
        struct display *other = source_read(&reader->source, &inner, reader->diag);
        buf_clear(&answers[1]);
        if (other && !display_is_unreadable(other))
            readings_add_answer(other->candidates, other->length, &answers[1]);
        ambiguous = answers[1].len > 0 && !span_equal(buf_span(&answers[0]), buf_span(&answers[1]));
        free(other);
    }
    if (ambiguous)
        diag_set(reader->diag, row_position(reader->text, block.rows),
                 "the display can be read in two ways: it gives %s if its spaces are ignored, and "
                 "%s if they are dark lights; write its dark lights as dots",
                 excerpt(span_trim_end(buf_span(&answers[0]), "\n")).text,
                 excerpt(span_trim_end(buf_span(&answers[1]), "\n")).text);
    buf_free(&answers[0]);
    buf_free(&answers[1]);
    return !ambiguous;
}

static struct display *read_display(const struct display_reader *reader)
{
    const struct display_source *source = &reader->source;
    if (source_is_drawn(source))
        return drawn_read(source, reader->diag);
    const struct block block = block_of(source->rows, source->glyphs->height);
    struct display *display = source_read(source, &block, reader->diag);
    if (!display || !memchr(block.rows->line.data, ' ', block.rows->line.len) ||
        check_spaces(reader, block, display))
        return display;
    free(display);
    return NULL;
}

static bool could_be_glyph_rows(const struct display_reader *reader, const struct display *display)
{
    if (reader->rules->table_named || reader->rows.count != STATEMENT_SIDE)
        return false;
    return display->length == DIGITS && glyphs_are_3x3(&display->glyphs);
}

static bool check_display_alone(const struct display_reader *reader, const struct display *display)
{
    if (could_be_glyph_rows(reader, display))
        return diag_fail(
            reader->diag, text_end_position(reader->text),
            "three rows of 30 lights may be a ten-digit display, or a case that is truncated after "
            "its glyph rows; name a table with --glyphs, or add the other rows");
    if (reader->rules->strict)
        return diag_fail(reader->diag, row_position(reader->text, reader->source.rows),
                         "found a display alone; --strict requires the glyph rows above it");
    return true;
}

static void add_warnings(const struct display_reader *reader, struct display *display)
{
    const struct light_row *top = reader->source.rows;
    unsigned earlier = 0;
    unsigned later = 0;
    if (reader->has_glyph_rows && glyphs_find_duplicate(&display->written, &earlier, &later))
        puzzle_warn(&display->puzzle, row_position(reader->text, reader->rows.items),
                    "glyphs %u and %u are the same; the statement has ten different ones", earlier,
                    later);
    if (is_drawn_with_no_table(reader) && source_has_solid_top(&reader->source))
        puzzle_warn(
            &display->puzzle, row_position(reader->text, top),
            "the top row has vertical strokes, so the display is not read with " TABLE_FOR_STROKES
            "; name a table with --glyphs");
    /* Finding a position takes a pass over the text, so it is done only for a warning. */
    const bool warned = display->puzzle.warned;
    display_check_statement(display);
    if (display->puzzle.warned && !warned)
        display->puzzle.warning.at = row_position(reader->text, top);
}

/* Reads a case whose glyph rows, if it has any, have the size of SIZE. */
static struct puzzle *parse_sized(const struct text *text, const struct rules *rules,
                                  const struct glyphs *size, struct diag *diag)
{
    struct display_reader reader;
    reader.rows.count = 0;
    reader.text = text;
    reader.rules = rules;
    reader.diag = diag;
    reader.own = (struct glyphs){.width = size->width, .height = size->height};
    struct display *display =
        find_display(&reader) && find_glyphs(&reader) ? read_display(&reader) : NULL;
    if (!display || (!reader.has_glyph_rows && !check_display_alone(&reader, display))) {
        free(display);
        return NULL;
    }
    if (reader.has_glyph_rows)
        display->written = reader.own;
    display->puzzle.contains_table = reader.has_glyph_rows;
    add_warnings(&reader, display);
    return &display->puzzle;
}

/* Reads a case by its own glyph rows, whatever their size. Returns NULL if that is not possible. */
static struct puzzle *parse_any_size(const struct text *text, struct rules rules)
{
    struct glyphs size = {.width = STATEMENT_SIDE, .height = STATEMENT_SIDE};
    struct light_rows rows;
    struct diag ignored;
    if (!rows_read(text, &size, 2 * (size_t)GLYPH_MAX_SIDE, &rows, &ignored) ||
        (rows.count > 2 * (size_t)STATEMENT_SIDE && rows.count % 2 != 0))
        return NULL;
    rows_could_be_glyphs(&rows, rows.count / 2, &size);
    rules.table_named = false;
    struct puzzle *puzzle = parse_sized(text, &rules, &size, &ignored);
    unsigned earlier = 0;
    unsigned later = 0;
    if (puzzle && puzzle->contains_table &&
        !glyphs_find_duplicate(&as_display(puzzle)->written, &earlier, &later))
        return puzzle;
    free(puzzle);
    return NULL;
}

struct puzzle *toggle_parse(const struct text *text, const struct rules *rules, struct diag *diag)
{
    static const struct glyphs usual = {.width = STATEMENT_SIDE, .height = STATEMENT_SIDE};
    const struct glyphs *size = rules->table_named ? glyphs_of(rules->table) : &usual;
    struct puzzle *puzzle = parse_sized(text, rules, size, diag);
    if (puzzle)
        return puzzle;
    struct puzzle *other = parse_any_size(text, *rules);
    if (!other || !rules->table_named || rules->any_size)
        return other;
    const struct glyphs *own = &as_display(other)->written;
    const struct diag first = *diag;
    diag_set(diag, first.at, "%s; the case's glyphs are %ux%u, but those of %s are %ux%u",
             first.text, own->width, own->height, rules->table->name, size->width, size->height);
    free(other);
    return NULL;
}
