/* Signs that a drawing was damaged on its way here, and is not just of a faulty display. */
#include "solvers/toggle/drawn.h"

#include <stdlib.h>

const char *way_misplaced_stroke(const struct way *way)
{
    return glyphs_have_segments(&way->display->glyphs) ? block_misplaced_stroke(&way->block) : NULL;
}

enum { FURTHEST = 4, LONGEST_ROW = STATEMENT_SIDE * STATEMENT_LENGTH };

/* Makes MOVED a copy of ROW in STORE, SHIFT columns to the right. False if a stroke would go. */
static bool move_row(const struct row *row, int shift, char *store, struct row *moved)
{
    const size_t indent = row->line.len - span_trim_start(row->line, " ").len;
    *moved = *row;
    if (row->lights == 0)
        return shift == 0;
    if (!row->drawn || row->line.len > LONGEST_ROW || shift < -(int)indent)
        return false;
    memset(store, ' ', FURTHEST);
    memcpy(store + FURTHEST, row->line.data, row->line.len);
    moved->line = span_between(store + FURTHEST - shift, store + FURTHEST + row->line.len);
    moved->lights = moved->line.len;
    return true;
}

static bool is_readable(const struct display_source *source, const struct block *block)
{
    struct diag ignored;
    struct display *display =
        block_misplaced_stroke(block) ? NULL : source_read(source, block, &ignored);
    const bool readable = display && !display_is_unreadable(display);
    free(display);
    return readable;
}

/* Whether BLOCK is readable once its rows from Y on have each moved sideways, a little or not. */
static bool has_slipped(const struct display_source *source, struct block block, unsigned y)
{
    if (y == block.height)
        return is_readable(source, &block);
    const struct row row = block.rows[y];
    char store[FURTHEST + LONGEST_ROW];
    for (int shift = -FURTHEST; shift <= FURTHEST; shift++)
        if (move_row(&row, shift, store, &block.rows[y]) && has_slipped(source, block, y + 1))
            return true;
    return false;
}

/* Whether a digit of DISPLAY would be faultless with a bar above it, and is not without. */
static bool lacks_a_top_bar(const struct display *display)
{
    enum { TOP_BAR = 1 << 1 };
    for (size_t i = 0; i < display->length; i++) {
        struct glyph barred = display->cells[i];
        barred.bits[0] |= TOP_BAR;
        if (candidates_for(&display->glyphs, &barred, 0) &&
            !candidates_for(&display->glyphs, &display->cells[i], 0))
            return true;
    }
    return false;
}

/* `Invalid` is a right answer to a faulty display, but also what a damaged drawing gives. */
static void doubt_invalid(const struct display_source *source, const struct way *way)
{
    struct puzzle *puzzle = &way->display->puzzle;
    const struct position at = row_position(source->text, source->rows);
    if (way->above > source->rows->gap)
        puzzle_warn(puzzle, at,
                    "the display's top row is taken as lost and empty, and then it reads "
                    "as " UNREADABLE_WORD);
    else if (way->above + source->count < way->block.height)
        puzzle_warn(puzzle, at,
                    "an empty line is taken for a row of the display, and then it reads "
                    "as " UNREADABLE_WORD);
    else if (glyphs_have_segments(source->glyphs) && has_slipped(source, way->block, 0))
        puzzle_warn(puzzle, at,
                    "the display reads as " UNREADABLE_WORD
                    ", but would not if its rows were indented otherwise");
}

/* Under a top row that was empty, a row that came twice leaves a display of the right height. */
static bool top_is_repeated(const struct way *way)
{
    const struct span top = span_trim_end(way->block.rows[0].line, " ");
    return span_contains_nocase(top, "|") &&
           span_equal(top, span_trim_end(way->block.rows[1].line, " "));
}

bool way_check(const struct display_source *source, const struct way *way, struct diag *diag)
{
    const char *stroke = way_misplaced_stroke(way);
    if (stroke && display_is_unreadable(way->display))
        return diag_fail(diag, text_position(source->text, stroke),
                         "found '%c' out of line: a digit has _ in its middle and | at its sides",
                         *stroke);
    if (stroke)
        puzzle_warn(&way->display->puzzle, text_position(source->text, stroke),
                    "this '%c' is out of line, and is taken for a wrong light", *stroke);
    if (glyphs_have_segments(source->glyphs) &&
        (source_has_solid_top(source) || top_is_repeated(way)))
        puzzle_warn(&way->display->puzzle, row_position(source->text, source->rows),
                    "the display's top row has uprights, which none of the glyphs has there");
    if (display_is_unreadable(way->display))
        doubt_invalid(source, way);
    else if (way->above > source->rows->gap && glyphs_have_segments(source->glyphs) &&
             lacks_a_top_bar(way->display))
        puzzle_warn(&way->display->puzzle, row_position(source->text, source->rows),
                    "the display's top row is taken as lost and empty, but a digit lacks its top");
    return true;
}
