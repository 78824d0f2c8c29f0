/* Signs that a drawing was damaged on its way here, and is not just of a faulty display. */
#include "solvers/toggle/drawn.h"

#include <stdlib.h>
#include <sys/param.h>

const char *way_misplaced_stroke(const struct way *way)
{
    return glyphs_have_segments(&way->display->glyphs) ? block_misplaced_stroke(&way->block) : NULL;
}

static bool is_readable(const struct source *source, struct way way)
{
    struct diag ignored;
    way.display = source_read(source, &way.block, &ignored);
    const bool readable =
        way.display && !display_is_unreadable(way.display) && !way_misplaced_stroke(&way);
    free(way.display);
    return readable;
}

/* Whether WAY is readable once row Y has moved sideways, either way. */
static bool has_slipped(const struct source *source, struct way way, unsigned y)
{
    enum { FURTHEST = 8 };
    struct row *row = &way.block.rows[y];
    if (!row->drawn || row->lights == 0)
        return false;
    /* With its margin back, it is as far to the right as it can go. */
    const size_t back = MIN(way.margin, FURTHEST);
    row->line = (struct span){row->line.data - back, row->line.len + back};
    row->lights += back;
    for (size_t moves = 0; !is_readable(source, way); moves++) {
        if (moves == back + FURTHEST || !span_starts_with(row->line, " "))
            return false;
        row_unindent(row, 1);
    }
    return true;
}

static const struct row *slipped_row(const struct source *source, const struct way *way)
{
    for (unsigned y = 0; y < way->block.height; y++)
        if (has_slipped(source, *way, y))
            return &way->block.rows[y];
    return NULL;
}

/* `Invalid` is a right answer to a faulty display, but also what a damaged drawing gives. */
static void doubt_invalid(const struct source *source, const struct way *way)
{
    struct puzzle *puzzle = &way->display->puzzle;
    const struct position at = row_position(source->text, source->rows);
    const struct row *slipped = NULL;
    if (way->above > source->rows->gap)
        puzzle_warn(puzzle, at,
                    "the display's top row is taken as lost and empty, and then it reads "
                    "as " UNREADABLE_WORD);
    else if (way->above + source->count < way->block.height)
        puzzle_warn(puzzle, at,
                    "an empty line is taken for a row of the display, and then it reads "
                    "as " UNREADABLE_WORD);
    else if (glyphs_have_segments(source->glyphs) && (slipped = slipped_row(source, way)))
        puzzle_warn(puzzle, row_position(source->text, slipped),
                    "the display reads as " UNREADABLE_WORD
                    ", but would not if this row were indented otherwise");
}

/* Under a top row that was empty, a row that came twice leaves a display of the right height. */
static bool top_is_repeated(const struct way *way)
{
    const struct span top = span_trim_end(way->block.rows[0].line, " ");
    return span_contains(top, "|") && span_equal(top, span_trim_end(way->block.rows[1].line, " "));
}

bool way_check(const struct source *source, const struct way *way, struct diag *diag)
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
    return true;
}
