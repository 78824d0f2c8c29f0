#include "solvers/toggle/explain.h"

#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"
#include "text/utf8.h"

#include <stdio.h>

struct figure *draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count,
                           size_t first, struct drawing *drawing)
{
    struct figure *figure =
        drawing_add_figure(drawing, FIGURE_LIGHTS, glyphs->height, glyphs->width, count);
    const char *strokes = glyphs_have_segments(glyphs) ? " _ |_||_|" : "";
    for (size_t i = 0; i < count; i++) {
        struct grid *grid = &figure->grids[i];
        grid->number = first + i;
        for (unsigned light = 0; light < glyphs_lights(glyphs); light++)
            grid->cells[light].role = glyph_is_lit(&cells[i], light) ? ROLE_CHOSEN : ROLE_PLAIN;
        for (unsigned light = 0; strokes[light]; light++)
            grid->cells[light].text[0] = strokes[light];
    }
    return figure;
}

void add_wrapped(const char *item, struct buf *out)
{
    const char *line_end = memrchr(buf_string(out), '\n', out->len);
    const size_t used = line_end ? (size_t)(out->data + out->len - line_end) : out->len + 1;
    buf_add_string(out, used + strlen(item) > PAGE_WIDTH ? "\n  " : " ");
    buf_add_string(out, item);
}

void add_toggles(const struct glyphs *glyphs, const struct glyph *cell, unsigned digit,
                 struct buf *out)
{
    enum { MAX_NAMED = 3 };
    const struct glyph *glyph = &glyphs->digits[digit];
    const unsigned distance = glyph_distance(cell, glyph);
    if (distance == 0)
        buf_add_string(out, "no toggle needed");
    if (distance > MAX_NAMED)
        buf_printf(out, "%u lights toggled", distance);
    unsigned named = 0;
    for (unsigned light = 0; distance <= MAX_NAMED && named < distance; light++) {
        if (glyph_is_lit(cell, light) == glyph_is_lit(glyph, light))
            continue;
        if (named++ > 0)
            buf_add_string(out, "; ");
        buf_printf(out, "row %u, column %u %s", light / glyphs->width + 1,
                   light % glyphs->width + 1, glyph_is_lit(glyph, light) ? "on" : "off");
    }
    buf_add_char(out, '\n');
}

/* Explaining one display */

enum {
    MAX_IN_FULL = 100, /* positions; a longer display gets its first few and a summary */
    FIRST_FEW = 10,
    MAX_LISTED = 100, /* readings */
};

static void explain_position(const struct display *display, size_t position, struct style style,
                             struct buf *out)
{
    const struct glyph *cell = &display->cells[position];
    const digit_set set = display->candidates[position];
    buf_printf(out, set == 0 ? "Position %zu " : "Position %zu reads ", position + 1);
    if (set == 0) {
        const unsigned nearest = glyphs_nearest(&display->glyphs, cell);
        style_printf(style, TINT_BAD, out, "matches no digit");
        buf_printf(out, ":\n  the nearest, %u, needs ", nearest);
        add_toggles(&display->glyphs, cell, nearest, out);
        return;
    }
    char before = '{';
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        if (set >> digit & 1) {
            buf_printf(out, "%c%u", before, digit);
            before = ',';
        }
    }
    buf_add_string(out, "}:\n");
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        if (set >> digit & 1) {
            buf_printf(out, "  %u  ", digit);
            add_toggles(&display->glyphs, cell, digit, out);
        }
    }
}

static void summarise_positions(const struct display *display, struct style style, struct buf *out)
{
    size_t positions[DIGITS + 1] = {0};
    for (size_t i = 0; i < display->length; i++)
        positions[digit_set_count(display->candidates[i])]++;
    const size_t unreadable = display_first_unreadable(display);
    if (unreadable >= FIRST_FEW && unreadable < display->length)
        explain_position(display, unreadable, style, out);
    buf_printf(out, "\nOf all %zu positions:\n", display->length);
    for (size_t size = 0; size <= DIGITS; size++) {
        if (positions[size] > 0) {
            buf_printf(out, "  %7zu with ", positions[size]);
            buf_add_count(out, size, "candidate");
            buf_add_char(out, '\n');
        }
    }
}

/* Lists every reading that starts with the digits in READING. */
static void list_readings(const struct display *display, struct buf *reading, struct buf *out)
{
    const size_t position = reading->len;
    if (position == display->length) {
        add_wrapped(buf_string(reading), out);
        return;
    }
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        if (display->candidates[position] >> digit & 1) {
            buf_add_char(reading, (char)('0' + digit));
            list_readings(display, reading, out);
            buf_set_len(reading, position);
        }
    }
}

static void explain_readings(const struct display *display, struct buf *out)
{
    mpz_t count;
    mpz_init(count);
    readings_count(display->candidates, display->length, count);
    buf_add_string(out, "\nOne candidate from each position makes ");
    readings_describe_count(display->candidates, display->length, out);
    if (mpz_cmp_ui(count, MAX_LISTED) <= 0 && display->length <= MAX_IN_FULL) {
        struct buf reading = {0};
        buf_add_string(out, ":\n ");
        list_readings(display, &reading, out);
        buf_free(&reading);
    } else {
        buf_add_string(out, ".\nA position adds (the sum of its candidates) x (its place value)\n"
                            "x (the number of readings / the number of its candidates).");
    }
    buf_add_char(out, '\n');
    mpz_clear(count);
}

static size_t positions_shown(const struct display *display)
{
    return display->length <= MAX_IN_FULL ? display->length : FIRST_FEW;
}

/* Notes the candidates of a position, and marks the lights that differ from the nearest glyph. */
static void mark_faults(const struct display *display, size_t position, struct grid *grid)
{
    const struct glyphs *glyphs = &display->glyphs;
    const struct glyph *cell = &display->cells[position];
    const struct glyph *nearest = &glyphs->digits[glyphs_nearest(glyphs, cell)];
    grid->faulty = display->candidates[position] == 0;
    char *note = grid->note;
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        if (display->candidates[position] >> digit & 1) {
            *note++ = (char)('0' + digit);
            *note++ = ' ';
        }
    }
    if (grid->faulty)
        memcpy(note, "?", sizeof "?");
    else
        note[-1] = '\0'; /* in place of the space after the last digit */
    for (unsigned light = 0; light < glyphs_lights(glyphs); light++)
        grid->cells[light].faulty = glyph_is_lit(cell, light) != glyph_is_lit(nearest, light);
}

void toggle_draw(const struct puzzle *puzzle, size_t faulty, struct drawing *drawing)
{
    (void)faulty; /* The one line of the answer depends on every position. */
    const struct display *display = as_display(puzzle);
    const struct glyphs *glyphs = &display->glyphs;
    const size_t shown = positions_shown(display);
    struct figure *figure = draw_glyphs(glyphs, glyphs->digits, DIGITS, 0, drawing);
    buf_printf(&figure->title, "The glyphs (%s)", excerpt(span_of(puzzle->table)).text);

    figure = draw_glyphs(glyphs, display->cells, shown, 1, drawing);
    for (size_t position = 0; position < shown; position++)
        mark_faults(display, position, &figure->grids[position]);
    figure->legend = "Each position has its number and the digits that it can be read as. A ring "
                     "marks a light that differs from the nearest glyph.";
    struct buf *title = &figure->title;
    if (shown < display->length)
        buf_printf(title, "The first %zu of the display's %zu positions", shown, display->length);
    else
        buf_add_string(title, "The display");
    buf_add_string(title, ", with up to ");
    buf_add_count(title, display->toggles, "toggle");
    buf_add_string(title, " in each position");
}

void toggle_explain(const struct puzzle *puzzle, struct style style, struct buf *out)
{
    const struct display *display = as_display(puzzle);
    const size_t shown = positions_shown(display);
    for (size_t position = 0; position < shown; position++)
        explain_position(display, position, style, out);
    if (shown < display->length)
        summarise_positions(display, style, out);
    if (!display_is_unreadable(display))
        explain_readings(display, out);
}
