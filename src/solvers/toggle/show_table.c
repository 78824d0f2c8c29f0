/* What a glyph table means: its pictures, and which digits a fault can confuse. */
#include "solvers/toggle/draw.h"

#include <sys/param.h>

static void add_pairs(const struct glyphs *glyphs, unsigned distance, struct buf *out)
{
    size_t count = 0;
    for (unsigned a = 0; a < DIGITS; a++) {
        for (unsigned b = a + 1; b < DIGITS; b++) {
            if (glyph_distance(&glyphs->digits[a], &glyphs->digits[b]) == distance) {
                add_wrapped((char[]){(char)('0' + a), '-', (char)('0' + b), '\0'}, out);
                count++;
            }
        }
    }
    buf_add_string(out, count > 0 ? "\n" : " none\n");
}

void glyphs_show(const struct table *table, struct style style, struct buf *out)
{
    const struct glyphs *glyphs = glyphs_of(table);
    unsigned least = GLYPH_MAX_LIGHTS;
    for (unsigned a = 0; a < DIGITS; a++) {
        for (unsigned b = a + 1; b < DIGITS; b++) {
            const unsigned distance = glyph_distance(&glyphs->digits[a], &glyphs->digits[b]);
            least = MIN(least, distance);
        }
    }
    struct drawing drawing = {0};
    draw_glyphs(glyphs, glyphs->digits, DIGITS, 0, &drawing);
    drawing_print(&drawing, style, out);
    drawing_free(&drawing);
    buf_printf(out, "Each glyph is %u wide and %u high.\n", glyphs->width, glyphs->height);
    buf_add_string(out, "Least distance between two glyphs: ");
    buf_add_count(out, least, "light");
    buf_add_string(out, "\nPairs one toggle apart:");
    add_pairs(glyphs, 1, out);
}
