/*
 * Web pages indent a drawing and editors drop its spaces, so two things must be worked out. Empty
 * lines are padding, unless there are too few rows without them; in that case every placement of
 * the rows among them is tried. Of the margins that fit, the one that leaves the strokes in their
 * places and the cells nearest to digits is used. With dots for the spaces:
 *
 *     ......           the empty line is the top row, as the next one has vertical strokes
 *     ......¦¦_¦
 *     ......¦..¦       the margin is 4, not 6, so this reads 14
 *
 * If two interpretations are equally good and give different answers, neither is chosen.
 */
#include "solvers/toggle/drawn.h"

#include "solvers/toggle/display.h"
#include "text/utf8.h"

#include <stdlib.h>

/* One interpretation of a drawing. */
struct way {
    struct block block; /* without its margin */
    size_t above;       /* empty rows at its top */
    struct display *display;
    size_t misfit;
};

/* The next functions look for signs that a drawing was damaged by copying. */

/* The first stroke that is out of place, if the glyphs have segments; or NULL. */
static const char *way_misplaced_stroke(const struct way *way)
{
    return glyphs_have_segments(&way->display->glyphs) ? block_misplaced_stroke(&way->block) : NULL;
}

enum { FURTHEST = 4, LONGEST_ROW = STATEMENT_SIDE * STATEMENT_LENGTH };

/*
 * Makes MOVED a copy of ROW in STORE, SHIFT columns to the right. Fails if a stroke would be lost.
 */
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

/* Whether BLOCK becomes readable if each of its rows from Y on is shifted a few columns. */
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

/* Whether some digit of DISPLAY is faulty, but would be faultless with a bar on top. */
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

/* `Invalid` is the right answer for a faulty display, but a damaged drawing gives it too. */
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

/* If the empty top row was lost and the next row was doubled, the height still looks right. */
static bool top_is_repeated(const struct way *way)
{
    const struct span top = span_trim_end(way->block.rows[0].line, " ");
    return span_contains_nocase(top, "|") &&
           span_equal(top, span_trim_end(way->block.rows[1].line, " "));
}

/* Warns of any sign of damage, and fails if the damage is certain. */
static bool way_check(const struct display_source *source, const struct way *way, struct diag *diag)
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

/* Counts the wrong lights. A misplaced stroke counts for more than any number of them. */
static size_t misfit_of(const struct way *way)
{
    const struct display *display = way->display;
    size_t misfit = way_misplaced_stroke(way) ? SIZE_MAX / 2 : 0;
    for (const struct glyph *cell = display->cells; cell < display->cells + display->length; cell++)
        misfit +=
            glyph_distance(cell, &display->glyphs.digits[glyphs_nearest(&display->glyphs, cell)]);
    return misfit;
}

/* The best interpretations so far. Two that differ are enough to show an ambiguity. */
struct choice {
    struct way ways[2];
    size_t count;
};

static bool same_answer(const struct display *a, const struct display *b)
{
    if (display_is_unreadable(a) || display_is_unreadable(b))
        return display_is_unreadable(a) && display_is_unreadable(b);
    return a->length == b->length &&
           memcmp(a->candidates, b->candidates, a->length * sizeof *a->candidates) == 0;
}

/* Passes WAY to CHOICE, which keeps it if it gives a new answer, and otherwise frees it. */
static void offer(struct choice *choice, const struct way *way)
{
    if (choice->count == 0 ||
        (choice->count == 1 && !same_answer(choice->ways[0].display, way->display)))
        choice->ways[choice->count++] = *way;
    else
        free(way->display);
}

static void choice_clear(struct choice *choice)
{
    while (choice->count > 0)
        free(choice->ways[--choice->count].display);
}

/* Passes the margins of BLOCK that fit best to CHOICE. If none fits, DIAG says why. */
static void offer_margins(const struct display_source *source, const struct block *block,
                          size_t above, struct choice *choice, struct diag *diag)
{
    const struct margins margins = block_margins(block, source->glyphs->width);
    struct choice best = {0};
    for (size_t margin = margins.least; margin <= margins.most; margin++) {
        struct way way = {.block = block_without_margin(block, margin), .above = above};
        if (!(way.display = source_read(source, &way.block, diag)))
            continue;
        way.misfit = margins.least < margins.most ? misfit_of(&way) : 0;
        if (best.count > 0 && way.misfit < best.ways[0].misfit)
            choice_clear(&best);
        if (best.count == 0 || way.misfit == best.ways[0].misfit)
            offer(&best, &way);
        else
            free(way.display);
    }
    for (size_t i = 0; i < best.count; i++)
        offer(choice, &best.ways[i]);
}

static void describe_way(const struct text *text, const struct way *way, struct buf *out)
{
    const struct position at = row_position(text, &way->block.rows[way->above]);
    struct buf answer = {0};
    readings_add_answer(way->display->candidates, way->display->length, &answer);
    buf_printf(out, "from line %zu, column %zu it gives %s", at.line - way->above, at.column,
               excerpt(span_trim_end(buf_span(&answer), "\n")).text);
    buf_free(&answer);
}

static void refuse_both(const struct display_source *source, const struct choice *choice,
                        struct diag *diag)
{
    struct buf both = {0};
    describe_way(source->text, &choice->ways[0], &both);
    buf_add_string(&both, ", and ");
    describe_way(source->text, &choice->ways[1], &both);
    diag_set(diag, row_position(source->text, source->rows),
             "the drawing can be read in two ways: %s; write its dark lights as dots",
             buf_string(&both));
    buf_free(&both);
}

struct display *drawn_read(const struct display_source *source, struct diag *diag)
{
    assert(source_is_whole(source));
    struct choice choice = {0};
    struct block block;
    for (size_t above = 0; above < source->glyphs->height; above++)
        if (source_place_rows(source, above, &block))
            offer_margins(source, &block, above, &choice, diag);
    if (choice.count == 1 && way_check(source, &choice.ways[0], diag))
        return choice.ways[0].display;
    if (choice.count == 2)
        refuse_both(source, &choice, diag);
    choice_clear(&choice);
    return NULL;
}
