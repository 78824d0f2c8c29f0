/*
 * Pages indent a drawing, and editors drop its spaces, so two things must be worked out. Empty
 * lines are padding, unless there are too few rows without them; then each way to place the rows
 * among them is tried. And of the margins that fit, the one is taken that leaves the strokes in
 * their places and the cells nearest to digits. With dots for the spaces:
 *
 *     ......          the empty line is the top row, as the next has uprights
 *     ......||_|
 *     ......|..|      the margin is 4, not 6, so this reads 14
 *
 * If two ways are as good and give different answers, neither is chosen.
 */
#include "solvers/toggle/drawn.h"

#include "solvers/toggle/display.h"
#include "text/utf8.h"

#include <stdlib.h>

/* The lights that are wrong; and more than there could be, if a stroke is out of place. */
static size_t misfit_of(const struct way *way)
{
    const struct display *display = way->display;
    size_t misfit = way_misplaced_stroke(way) ? SIZE_MAX / 2 : 0;
    for (const struct glyph *cell = display->cells; cell < display->cells + display->length; cell++)
        misfit +=
            glyph_distance(cell, &display->glyphs.digits[glyphs_nearest(&display->glyphs, cell)]);
    return misfit;
}

/* The ways that are still in the running. Any more than two that differ would add nothing. */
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

/* Gives WAY to CHOICE, which keeps or frees it. */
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

/* Offers CHOICE the margins of BLOCK that fit best. If none does, DIAG says why. */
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
