/* Signs that a drawing was damaged on its way here, and is not just of a faulty display. */
#include "solvers/toggle/drawn.h"

#include <stdlib.h>

const char *way_misplaced_stroke(const struct way *way)
{
    return glyphs_have_segments(&way->display->glyphs) ? block_misplaced_stroke(&way->block) : NULL;
}

/* The row that makes a readable display of WAY if it moves to the left; or NULL. */
static const struct row *slipped_row(const struct source *source, const struct way *way)
{
    enum { FURTHEST = 8 };
    for (unsigned y = 0; y < way->block.height; y++) {
        struct way moved = {.block = way->block};
        struct row *row = &moved.block.rows[y];
        for (size_t i = 0; i < FURTHEST && row->drawn && span_starts_with(row->line, " "); i++) {
            struct diag ignored;
            row_unindent(row, 1);
            moved.display = source_read(source, &moved.block, &ignored);
            const bool mended = moved.display && !display_is_unreadable(moved.display) &&
                                !way_misplaced_stroke(&moved);
            free(moved.display);
            if (mended)
                return &way->block.rows[y];
        }
    }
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
                    ", but would not if this row were indented less");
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
    if (glyphs_have_segments(source->glyphs) && source_has_solid_top(source))
        puzzle_warn(&way->display->puzzle, row_position(source->text, source->rows),
                    "the display's top row has uprights, which none of the glyphs has there");
    if (display_is_unreadable(way->display))
        doubt_invalid(source, way);
    return true;
}
