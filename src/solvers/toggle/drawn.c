/*
 * Web pages indent a drawing and editors drop its spaces, so two things must be worked out. Empty
 * lines are padding, unless there are too few rows without them; in that case every placement of
 * the rows among them is tried. Of the margins that fit, the one that leaves the strokes in their
 * places and the cells nearest to digits is used. With dots for the spaces:
 *
 *     ......           the empty line is the top row, as the next one has vertical strokes
 *     ......||_|
 *     ......|..|       the margin is 4, not 6, so this reads 14
 *
 * If two interpretations are equally good and give different answers, neither is chosen.
 */
#include "solvers/toggle/drawn.h"

#include "solvers/toggle/display.h"
#include "text/utf8.h"

#include <stdlib.h>

/* One interpretation of a drawing. */
struct interpretation {
    struct block block; /* without its margin */
    size_t above;       /* empty rows at its top */
    struct display *display;
    size_t errors;
};

/* The next functions look for signs that a drawing was damaged by copying. */

/* The first stroke that is out of place, if the glyphs have segments; or NULL. */
static const char *find_misplaced_stroke(const struct interpretation *way)
{
    return glyphs_have_segments(&way->display->glyphs) ? block_misplaced_stroke(&way->block) : NULL;
}

enum { MAX_SHIFT = 4, LONGEST_ROW = STATEMENT_SIDE * STATEMENT_LENGTH };

/*
 * Makes MOVED a copy of ROW in STORE, SHIFT columns to the right. Fails if a stroke would be lost.
 */
static bool move_row(const struct light_row *row, int shift, char *store, struct light_row *moved)
{
    const size_t indent = row->line.len - span_trim_start(row->line, " ").len;
    *moved = *row;
    if (row->lights == 0)
        return shift == 0;
    if (!row->drawn || row->line.len > LONGEST_ROW || shift < -(int)indent)
        return false;
    memset(store, ' ', MAX_SHIFT);
    memcpy(store + MAX_SHIFT, row->line.data, row->line.len);
    moved->line = span_between(store + MAX_SHIFT - shift, store + MAX_SHIFT + row->line.len);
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
static bool is_readable_if_shifted(const struct display_source *source, struct block block,
                                   unsigned y)
{
    if (y == block.height)
        return is_readable(source, &block);
    const struct light_row row = block.rows[y];
    char store[MAX_SHIFT + LONGEST_ROW];
    for (int shift = -MAX_SHIFT; shift <= MAX_SHIFT; shift++)
        if (move_row(&row, shift, store, &block.rows[y]) &&
            is_readable_if_shifted(source, block, y + 1))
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
static void warn_of_doubtful_invalid(const struct display_source *source,
                                     const struct interpretation *way)
{
    struct puzzle *puzzle = &way->display->puzzle;
    const struct position at = row_position(source->text, source->rows);
    if (way->above > source->rows->gap)
        puzzle_warn(puzzle, at,
                    "the display's top row is missing and was assumed to be empty, so it reads "
                    "as " UNREADABLE_WORD);
    else if (way->above + source->count < way->block.height)
        puzzle_warn(
            puzzle, at,
            "an empty line was treated as a row of the display, so it reads as " UNREADABLE_WORD);
    else if (glyphs_have_segments(source->glyphs) && is_readable_if_shifted(source, way->block, 0))
        puzzle_warn(puzzle, at,
                    "the display reads as " UNREADABLE_WORD
                    ", but would not if its rows were indented differently");
}

/* If the empty top row was lost and the next row was doubled, the height still looks right. */
static bool top_is_repeated(const struct interpretation *way)
{
    const struct span top = span_trim_end(way->block.rows[0].line, " ");
    return span_contains_nocase(top, "|") &&
           span_equal(top, span_trim_end(way->block.rows[1].line, " "));
}

/* Warns of any sign of damage, and fails if the damage is certain. */
static bool check_damage(const struct display_source *source, const struct interpretation *way,
                         struct diag *diag)
{
    const char *stroke = find_misplaced_stroke(way);
    if (stroke && display_is_unreadable(way->display))
        return diag_fail(diag, text_position(source->text, stroke),
                         "this '%c' is misaligned: a digit has _ in its middle and | at its sides",
                         *stroke);
    if (stroke)
        puzzle_warn(&way->display->puzzle, text_position(source->text, stroke),
                    "this '%c' is misaligned, and was treated as a faulty light", *stroke);
    if (glyphs_have_segments(source->glyphs) &&
        (source_has_solid_top(source) || top_is_repeated(way)))
        puzzle_warn(&way->display->puzzle, row_position(source->text, source->rows),
                    "the display's top row has vertical strokes, which no glyph has there");
    if (display_is_unreadable(way->display))
        warn_of_doubtful_invalid(source, way);
    else if (way->above > source->rows->gap && glyphs_have_segments(source->glyphs) &&
             lacks_a_top_bar(way->display))
        puzzle_warn(
            &way->display->puzzle, row_position(source->text, source->rows),
            "the display's top row is missing and was assumed to be empty, but a digit needs it");
    return true;
}

/* Counts the wrong lights. A misplaced stroke counts for more than any number of them. */
static size_t count_errors(const struct interpretation *way)
{
    const struct display *display = way->display;
    size_t errors = find_misplaced_stroke(way) ? SIZE_MAX / 2 : 0;
    for (const struct glyph *cell = display->cells; cell < display->cells + display->length; cell++)
        errors +=
            glyph_distance(cell, &display->glyphs.digits[glyphs_nearest(&display->glyphs, cell)]);
    return errors;
}

/* The best interpretations so far. Two that differ are enough to show an ambiguity. */
struct best_interpretations {
    struct interpretation ways[2];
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
static void consider(struct best_interpretations *choice, const struct interpretation *way)
{
    if (choice->count == 0 ||
        (choice->count == 1 && !same_answer(choice->ways[0].display, way->display)))
        choice->ways[choice->count++] = *way;
    else
        free(way->display);
}

static void choice_clear(struct best_interpretations *choice)
{
    while (choice->count > 0)
        free(choice->ways[--choice->count].display);
}

/* Passes the margins of BLOCK that fit best to CHOICE. If none fits, DIAG says why. */
static void consider_margins(const struct display_source *source, const struct block *block,
                             size_t above, struct best_interpretations *choice, struct diag *diag)
{
    const struct margins margins = block_margins(block, source->glyphs->width);
    struct best_interpretations best = {0};
    for (size_t margin = margins.least; margin <= margins.most; margin++) {
        struct interpretation way = {.block = block_without_margin(block, margin), .above = above};
        if (!(way.display = source_read(source, &way.block, diag)))
            continue;
        way.errors = margins.least < margins.most ? count_errors(&way) : 0;
        if (best.count > 0 && way.errors < best.ways[0].errors)
            choice_clear(&best);
        if (best.count == 0 || way.errors == best.ways[0].errors)
            consider(&best, &way);
        else
            free(way.display);
    }
    for (size_t i = 0; i < best.count; i++)
        consider(choice, &best.ways[i]);
}

static void describe_way(const struct text *text, const struct interpretation *way, struct buf *out)
{
    const struct position at = row_position(text, &way->block.rows[way->above]);
    struct buf answer = {0};
    readings_add_answer(way->display->candidates, way->display->length, &answer);
    buf_printf(out, "from line %zu, column %zu it gives %s", at.line - way->above, at.column,
               excerpt(span_trim_end(buf_span(&answer), "\n")).text);
    buf_free(&answer);
}

static void fail_ambiguous(const struct display_source *source,
                           const struct best_interpretations *choice, struct diag *diag)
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
    assert(source_is_complete(source));
    struct best_interpretations choice = {0};
    struct block block;
    for (size_t above = 0; above < source->glyphs->height; above++)
        if (source_place_rows(source, above, &block))
            consider_margins(source, &block, above, &choice, diag);
    if (choice.count == 1 && check_damage(source, &choice.ways[0], diag))
        return choice.ways[0].display;
    if (choice.count == 2)
        fail_ambiguous(source, &choice, diag);
    choice_clear(&choice);
    return NULL;
}
