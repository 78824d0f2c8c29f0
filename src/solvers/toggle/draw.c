#include "solvers/toggle/draw.h"

#include <sys/param.h>

enum { PAGE_WIDTH = 79, INDENT = 2 };

static void draw_line(const struct glyph *cell, unsigned y, unsigned width, struct style style,
                      struct buf *out)
{
    for (unsigned x = 0; x < width; x++) {
        if (glyph_is_lit(cell, y * width + x))
            style_printf(style, TINT_NOTE, out, "%s", style.unicode ? "██" : "#");
        else
            style_printf(style, TINT_FAINT, out, "%s", style.unicode ? "· " : ".");
    }
}

void draw_glyphs(const struct glyphs *glyphs, const struct glyph *cells, size_t count, size_t first,
                 struct style style, struct buf *out)
{
    /* Two block characters make a light that is about square. */
    const size_t drawn = (size_t)glyphs->width * (style.unicode ? 2 : 1);
    const size_t step = drawn + 2;
    const size_t fit = (PAGE_WIDTH - INDENT + 2) / step;
    const size_t band = fit > 5 ? fit - fit % 5 : fit;
    for (size_t start = 0; start < count; start += band) {
        const size_t end = MIN(count, start + band);
        buf_repeat(out, " ", INDENT);
        for (size_t i = start; i < end; i++)
            buf_printf(out, "%-*zu", (int)step, first + i);
        style_end_line(out);
        for (unsigned y = 0; y < glyphs->height; y++) {
            for (size_t i = start; i < end; i++) {
                buf_add_string(out, "  ");
                draw_line(&cells[i], y, glyphs->width, style, out);
            }
            style_end_line(out);
        }
        buf_add_char(out, '\n');
    }
}

void add_wrapped(const char *item, struct buf *out)
{
    const char *line_end = memrchr(buf_string(out), '\n', out->len);
    const size_t used = line_end ? (size_t)(out->data + out->len - line_end) : out->len + 1;
    buf_printf(out, "%s%s", used + strlen(item) > PAGE_WIDTH ? "\n  " : " ", item);
}
