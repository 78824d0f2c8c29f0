#include "solvers/toggle/glyphs.h"

#include "base/utf8.h"
#include "tables/cells.h"
#include "tables/fields.h"

/* One glyph as it is written in the file. */
struct sketch {
    unsigned digit;
    size_t height;
    struct span rows[GLYPH_MAX_SIDE];
    struct position at[GLYPH_MAX_SIDE];
};

static bool add_row(struct sketch *sketch, struct span row, struct position at, struct diag *diag)
{
    for (size_t i = 0; i < row.len; i++)
        if (!strchr(GLYPH_MARKS, row.data[i]))
            return diag_fail(diag, at,
                             "found '%s' in glyph %u, wanted one of 1 # * X _ | for a lit light, "
                             "or 0 . or a space for a dark one",
                             excerpt(utf8_first(span_skip(row, i))).text, sketch->digit);
    if (sketch->height == GLYPH_MAX_SIDE || row.len > GLYPH_MAX_SIDE)
        return diag_fail(diag, at, "glyph %u is larger than the limit of %d x %d lights",
                         sketch->digit, GLYPH_MAX_SIDE, GLYPH_MAX_SIDE);
    if (row.len == 0)
        return diag_fail(diag, at,
                         "found an empty row in glyph %u, wanted lights (write . for a dark one, "
                         "and quote a row that starts with #)",
                         sketch->digit);
    sketch->rows[sketch->height] = row;
    sketch->at[sketch->height++] = at;
    return true;
}

static bool read_sketch(const struct node *node, struct sketch *sketch, struct diag *diag)
{
    for (size_t i = 0; node->kind == NODE_LIST && i < node->count; i++) {
        const struct node *row = &node->items[i];
        if (row->kind != NODE_SCALAR)
            return node_fail(row, "a row of lights", diag);
        if (!add_row(sketch, span_of(row->text), row->at, diag))
            return false;
    }
    struct span block = span_trim_end(span_of(node->is_block ? node->text : ""), "\n");
    for (struct span row; span_split(&block, '\n', &row);)
        if (!add_row(sketch, row, (struct position){node->at.line + sketch->height + 1, 0}, diag))
            return false;
    return sketch->height > 0 || node_fail(node, "a list of rows or a | block", diag);
}

static bool read_glyph(const struct node *node, unsigned digit, struct glyphs *glyphs,
                       struct diag *diag)
{
    struct sketch sketch = {.digit = digit};
    if (!read_sketch(node, &sketch, diag))
        return false;
    if (digit == 0) {
        glyphs->width = (unsigned)sketch.rows[0].len;
        glyphs->height = (unsigned)sketch.height;
    }
    const char *advice = node->is_block ? " (in a | block, write . for a dark light)" : "";
    if (sketch.height != glyphs->height)
        return diag_fail(diag, field_key(node)->at,
                         "glyph %u has %zu rows, wanted %u like glyph 0%s", digit, sketch.height,
                         glyphs->height, advice);
    for (unsigned y = 0; y < glyphs->height; y++) {
        const struct span row = sketch.rows[y];
        if (row.len != glyphs->width)
            return diag_fail(diag, sketch.at[y],
                             "row %u of glyph %u has %zu lights, wanted %u like the first row of "
                             "glyph 0%s",
                             y + 1, digit, row.len, glyphs->width, advice);
        for (unsigned x = 0; x < glyphs->width; x++)
            if (!strchr("0. ", row.data[x]))
                glyph_toggle(&glyphs->digits[digit], y * glyphs->width + x);
    }
    return true;
}

static bool read_glyphs(const struct node *map, void *table_values, struct diag *diag)
{
    struct glyphs *glyphs = table_values;
    const struct node *values[DIGITS];
    if (!fields_read_numbered(map, "digit", 0, DIGITS - 1, values, diag))
        return false;
    for (unsigned digit = 0; digit < DIGITS; digit++)
        if (!read_glyph(values[digit], digit, glyphs, diag))
            return false;
    unsigned earlier = 0;
    unsigned later = 0;
    if (glyphs_find_twins(glyphs, &earlier, &later))
        return diag_fail(diag, field_key(values[later])->at,
                         "glyph %u is the same as glyph %u; wanted ten different glyphs", later,
                         earlier);
    return true;
}

/* One row of a glyph in # and dots, for use within one expression. */
struct spelt_row {
    char text[GLYPH_MAX_SIDE + 1];
};

static struct spelt_row spell_row(const struct glyphs *glyphs, unsigned digit, unsigned y)
{
    struct spelt_row row = {0};
    for (unsigned x = 0; x < glyphs->width; x++)
        row.text[x] = glyph_is_lit(&glyphs->digits[digit], y * glyphs->width + x) ? '#' : '.';
    return row;
}

static void write_glyphs(const void *values, struct buf *out)
{
    const struct glyphs *glyphs = values;
    buf_add_string(out, "# digit: rows. All ten are one size, and all different.\n"
                        "# Lit: 1 # * X _ |    Dark: 0 . and space\nglyphs:");
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        buf_printf(out, "\n  %u: [", digit);
        for (unsigned y = 0; y < glyphs->height; y++)
            buf_printf(out, "%s\"%s\"", y > 0 ? ",\n      " : "", spell_row(glyphs, digit, y).text);
        buf_add_string(out, "]\n");
    }
}

static void tabulate_glyphs(const void *values, struct node *rows)
{
    const struct glyphs *glyphs = values;
    cells_add_row(rows);
    cells_printf(rows, "digit");
    for (unsigned y = 0; y < glyphs->height; y++)
        cells_printf(rows, "row %u", y + 1);
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        cells_add_row(rows);
        cells_printf(rows, "%u", digit);
        for (unsigned y = 0; y < glyphs->height; y++)
            cells_printf(rows, "%s", spell_row(glyphs, digit, y).text);
    }
}

const struct table_type glyphs_type = {
    .key = "glyphs",
    .default_name = "codevita",
    .help = "Glyph table, in place of a case's own glyph rows",
    .size = sizeof(struct glyphs),
    .read = read_glyphs,
    .show = glyphs_show,
    .compare = glyphs_compare,
    .write = write_glyphs,
    .tabulate = tabulate_glyphs,
    .other_forms = "a toggle case with its glyph rows",
    .recognise = glyphs_recognise,
    .convert = glyphs_convert,
};

unsigned glyphs_nearest(const struct glyphs *glyphs, const struct glyph *cell)
{
    unsigned nearest = 0;
    for (unsigned digit = 1; digit < DIGITS; digit++)
        if (glyph_distance(cell, &glyphs->digits[digit]) <
            glyph_distance(cell, &glyphs->digits[nearest]))
            nearest = digit;
    return nearest;
}

bool glyphs_find_twins(const struct glyphs *glyphs, unsigned *earlier, unsigned *later)
{
    for (unsigned second = 1; second < DIGITS; second++) {
        for (unsigned first = 0; first < second; first++) {
            if (glyph_equal(&glyphs->digits[first], &glyphs->digits[second])) {
                *earlier = first;
                *later = second;
                return true;
            }
        }
    }
    return false;
}

bool glyphs_have_segments(const struct glyphs *glyphs)
{
    bool segments = glyphs_are_3x3(glyphs);
    for (const struct glyph *glyph = glyphs->digits; glyph < glyphs->digits + DIGITS; glyph++)
        segments &= !glyph_is_lit(glyph, 0) && !glyph_is_lit(glyph, 2);
    return segments;
}

unsigned glyph_distance(const struct glyph *a, const struct glyph *b)
{
    unsigned distance = 0;
    for (size_t i = 0; i < GLYPH_WORDS; i++)
        distance += (unsigned)__builtin_popcountll(a->bits[i] ^ b->bits[i]);
    return distance;
}
