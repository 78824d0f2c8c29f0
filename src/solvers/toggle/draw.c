#include "solvers/toggle/draw.h"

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
    buf_printf(out, "%s%s", used + strlen(item) > PAGE_WIDTH ? "\n  " : " ", item);
}

void add_toggles(const struct glyphs *glyphs, const struct glyph *cell, unsigned digit,
                 struct buf *out)
{
    enum { MOST_NAMED = 3 };
    const struct glyph *glyph = &glyphs->digits[digit];
    const unsigned distance = glyph_distance(cell, glyph);
    if (distance == 0)
        buf_add_string(out, "as it stands");
    if (distance > MOST_NAMED)
        buf_printf(out, "%u lights toggled", distance);
    unsigned named = 0;
    for (unsigned light = 0; distance <= MOST_NAMED && named < distance; light++)
        if (glyph_is_lit(cell, light) != glyph_is_lit(glyph, light))
            buf_printf(out, "%srow %u, column %u %s", named++ ? "; " : "",
                       light / glyphs->width + 1, light % glyphs->width + 1,
                       glyph_is_lit(glyph, light) ? "on" : "off");
    buf_add_char(out, '\n');
}
