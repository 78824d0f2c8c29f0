/* What a glyph table means: its pictures, which digits a fault can confuse, and how two differ. */
#include "solvers/toggle/draw.h"

#include "base/utf8.h"

#include <sys/param.h>

/* Adds the pairs of digits whose glyphs differ in at most MOST lights. */
static void add_pairs(const struct glyphs *glyphs, unsigned most, struct buf *out)
{
    size_t count = 0;
    for (unsigned a = 0; a < DIGITS; a++) {
        for (unsigned b = a + 1; b < DIGITS; b++) {
            if (glyph_distance(&glyphs->digits[a], &glyphs->digits[b]) <= most) {
                add_wrapped((char[]){(char)('0' + a), '-', (char)('0' + b), '\0'}, out);
                count++;
            }
        }
    }
    buf_add_string(out, count > 0 ? "\n" : " none\n");
}

static unsigned least_distance(const struct glyphs *glyphs)
{
    unsigned least = GLYPH_MAX_LIGHTS;
    for (unsigned a = 0; a < DIGITS; a++) {
        for (unsigned b = a + 1; b < DIGITS; b++) {
            const unsigned distance = glyph_distance(&glyphs->digits[a], &glyphs->digits[b]);
            least = MIN(least, distance);
        }
    }
    return least;
}

/* A position that is one toggle from each of two glyphs reads as both. */
static void add_facts(const struct glyphs *glyphs, struct buf *out)
{
    buf_printf(out, "Each glyph is %u wide and %u high.\n", glyphs->width, glyphs->height);
    buf_add_string(out, "Least distance between two glyphs: ");
    buf_add_count(out, least_distance(glyphs), "light");
    buf_add_string(out,
                   "\nPairs that one position can be read as (at most two toggles between):\n ");
    add_pairs(glyphs, 2, out);
    buf_add_string(out, "Pairs one toggle apart:");
    add_pairs(glyphs, 1, out);
}

static bool same_size(const struct glyphs *a, const struct glyphs *b)
{
    return a->width == b->width && a->height == b->height;
}

/* Adds the pictures of GLYPHS and the facts, and marks the digits that OTHER draws otherwise. */
static void add_table(const struct glyphs *glyphs, const struct glyphs *other, struct style style,
                      struct buf *out)
{
    struct drawing drawing = {0};
    struct figure *figure = draw_glyphs(glyphs, glyphs->digits, DIGITS, 0, &drawing);
    for (unsigned digit = 0; same_size(glyphs, other) && digit < DIGITS; digit++) {
        struct grid *grid = &figure->grids[digit];
        for (unsigned light = 0; light < glyphs_lights(glyphs); light++)
            grid->cells[light].faulty = glyph_is_lit(&glyphs->digits[digit], light) !=
                                        glyph_is_lit(&other->digits[digit], light);
        grid->faulty = !glyph_equal(&glyphs->digits[digit], &other->digits[digit]);
    }
    drawing_print(&drawing, style, out);
    drawing_free(&drawing);
    add_facts(glyphs, out);
}

void glyphs_show(const struct table *table, struct style style, struct buf *out)
{
    add_table(glyphs_of(table), glyphs_of(table), style, out);
}

static void add_differences(const struct glyphs *a, const struct glyphs *b, struct buf *out)
{
    if (!same_size(a, b))
        buf_add_string(out, "The glyphs are of different sizes, so all ten differ.\n");
    for (unsigned digit = 0; same_size(a, b) && digit < DIGITS; digit++) {
        if (glyph_equal(&a->digits[digit], &b->digits[digit]))
            continue;
        buf_printf(out, "Digit %u differs: ", digit);
        add_toggles(b, &a->digits[digit], digit, out);
    }
}

void glyphs_compare(const struct table *a, const struct table *b, struct style style,
                    struct buf *out)
{
    if (table_equal(a, b)) {
        glyphs_show(a, style, out);
        return;
    }
    add_differences(glyphs_of(a), glyphs_of(b), out);
    const struct table *const tables[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        buf_add_char(out, '\n');
        style_printf(style, TINT_STRONG, out, "%s", excerpt(span_of(tables[i]->name)).text);
        buf_add_string(out, "\n\n");
        add_table(glyphs_of(tables[i]), glyphs_of(tables[1 - i]), style, out);
    }
}
