#include "solvers/toggle/draw.h"

enum { SEGMENTS_SIDE = 3 };

/* Seven segments leave the top corners of their grid dark. */
static bool has_segments(const struct glyphs *glyphs)
{
    bool segments = glyphs->width == SEGMENTS_SIDE && glyphs->height == SEGMENTS_SIDE;
    for (const struct glyph *glyph = glyphs->digits; glyph < glyphs->digits + DIGITS; glyph++)
        segments &= !glyph_is_lit(glyph, 0) && !glyph_is_lit(glyph, 2);
    return segments;
}

struct figure *draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count,
                           size_t first, struct drawing *drawing)
{
    struct figure *figure =
        drawing_add_figure(drawing, FIGURE_LIGHTS, glyphs->height, glyphs->width, count);
    const char *strokes = has_segments(glyphs) ? " _ |_||_|" : "";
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
    buf_printf(out, "%s%s", used + strlen(item) > PAGE_WIDTH ? "\n  " : " ", item);
}
