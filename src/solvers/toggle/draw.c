#include "solvers/toggle/draw.h"

struct figure *draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count,
                           size_t first, struct drawing *drawing)
{
    struct figure *figure =
        drawing_add_figure(drawing, FIGURE_LIGHTS, glyphs->height, glyphs->width, count);
    for (size_t i = 0; i < count; i++) {
        struct grid *grid = &figure->grids[i];
        grid->number = first + i;
        for (unsigned light = 0; light < glyphs_lights(glyphs); light++)
            grid->cells[light].role = glyph_is_lit(&cells[i], light) ? ROLE_CHOSEN : ROLE_PLAIN;
    }
    return figure;
}

void add_wrapped(const char *item, struct buf *out)
{
    const char *line_end = memrchr(buf_string(out), '\n', out->len);
    const size_t used = line_end ? (size_t)(out->data + out->len - line_end) : out->len + 1;
    buf_printf(out, "%s%s", used + strlen(item) > PAGE_WIDTH ? "\n  " : " ", item);
}
