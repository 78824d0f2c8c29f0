/* The glyph table: showing and comparing it, converting it from other formats, and its YAML. */
#include "solvers/toggle/glyphs.h"

#include "solvers/toggle/explain.h"
#include "solvers/toggle/rows.h"
#include "solvers/toggle/toggle.h"
#include "tables/convert.h"
#include "tables/yaml.h"
#include "text/examples.h"
#include "text/lines.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

/* What a table may have for a light. The full block is the only one that is not ASCII. */
#define FULL_BLOCK "\u2588"
#define DARK_MARKS "0. "
#define ASCII_MARKS "1#*Xx_|" DARK_MARKS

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

/* Two glyphs that are two toggles apart can both be read from a position between them. */
static void add_facts(const struct glyphs *glyphs, struct buf *out)
{
    buf_printf(out, "Each glyph is %u wide and %u high.\n", glyphs->width, glyphs->height);
    buf_add_string(out, "Smallest distance between two glyphs: ");
    buf_add_count(out, least_distance(glyphs), "light");
    buf_add_string(out, "\nPairs that one position can be read as (at most two toggles apart):\n ");
    add_pairs(glyphs, 2, out);
    buf_add_string(out, "Pairs one toggle apart:");
    add_pairs(glyphs, 1, out);
}

static bool same_size(const void *values, const void *other_values)
{
    const struct glyphs *a = values;
    const struct glyphs *b = other_values;
    return a->width == b->width && a->height == b->height;
}

/* Adds the pictures of GLYPHS and facts about them, and marks the digits that differ in OTHER. */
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

static void glyphs_show(const struct table *table, struct style style, struct buf *out)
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

static void glyphs_compare(const struct table *a, const struct table *b, struct style style,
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

/* A file that is not YAML has either a case's glyph rows, or a row of cells for each digit. */

/* Whether ROW is a digit followed by the rows of its glyph. */
static bool is_glyph_entry(const struct node *row)
{
    uint64_t digit = 0;
    return row->count > 1 && cell_is_number(row->items, 0, DIGITS - 1, &digit) &&
           strlen(row->items[0].text) == 1;
}

/* Counts the digits that have a row of only lights. In a case, rows can start only with 0 or 1. */
static unsigned count_entries(const struct node *rows)
{
    digit_set seen = 0;
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        bool lights = is_glyph_entry(row);
        for (size_t i = 1; lights && i < row->count; i++)
            lights = span_only_has(span_of(row->items[i].text), ASCII_MARKS FULL_BLOCK);
        if (lights)
            seen |= (digit_set)(1U << (row->items[0].text[0] - '0'));
    }
    return digit_set_count(seen);
}

/* A payout table can have four such rows, since the sums 6 to 9 might pay 0, 1 or 10. */
static bool has_entries(const struct node *rows)
{
    return count_entries(rows) > DIGITS / 2;
}

static struct data_rating rate_rows(const struct text *text, const void *unused)
{
    (void)unused;
    return (struct data_rating){
        toggle_recognise(text) == MATCH_STRONG ? LIKE_A_CASE : UNLIKE_A_CASE, .answer_values = 1,
        .answer_syntax.words = toggle_solver.answer_words};
}

/* Returns the input of the first example in TEXT. */
static struct text case_in(const struct text *text)
{
    const struct example_rules rules = {{.is_data = toggle_is_data}, .rate = rate_rows};
    struct examples examples = {0};
    examples_find(text, &rules, &examples);
    const struct text input = {text->all, examples.items[0].input, rules.syntax};
    free(examples.items);
    return input;
}

static unsigned glyphs_recognise(const struct text *text, const struct node *rows)
{
    enum { CASE_PERCENT = 50 }; /* a table of other numbers may start with many 0s and 1s */
    if (has_entries(rows))
        return 100 * count_entries(rows) / DIGITS;
    const struct text view = case_in(text);
    return toggle_recognise(&view) == MATCH_STRONG ? CASE_PERCENT : 0;
}

static bool read_entries(const struct node *rows, struct glyphs *glyphs, struct diag *diag)
{
    struct node entry[] = {{.at = rows->at}, {.kind = NODE_MAP}};
    struct node *map = &entry[1];
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        if (!is_glyph_entry(row))
            continue;
        node_add(map, NODE_SCALAR, row->at, span_of(row->items[0].text));
        struct node *list = node_add(map, NODE_LIST, row->at, span_of(""));
        for (size_t i = 1; i < row->count; i++)
            node_add(list, NODE_SCALAR, row->at, span_of(row->items[i].text));
    }
    const bool ok = glyphs_type.read(map, false, glyphs, diag);
    node_free(map);
    return ok;
}

static bool has_ten_glyphs(const struct text *text, const struct light_rows *rows,
                           struct glyphs glyphs)
{
    const struct block block = block_of(rows->items, glyphs.height);
    struct diag ignored;
    unsigned earlier = 0;
    unsigned later = 0;
    return block_read_glyphs(text, &block, &glyphs, &ignored) &&
           !glyphs_find_duplicate(&glyphs, &earlier, &later);
}

/* Finds the size of the glyphs in ROWS, which are a whole case or only its glyph rows. */
static void guess_size(const struct text *text, const struct light_rows *rows,
                       struct glyphs *glyphs)
{
    struct glyphs whole = {0};
    struct glyphs alone = {0};
    const bool may_be_whole =
        rows->count % 2 == 0 && rows_could_be_glyphs(rows, rows->count / 2, &whole);
    const bool may_be_alone = rows_could_be_glyphs(rows, rows->count, &alone);
    /* If both fit, the rows are a case only if their upper half has ten different glyphs. */
    if (may_be_whole &&
        (!may_be_alone || glyphs_are_3x3(&whole) || has_ten_glyphs(text, rows, whole)))
        *glyphs = whole;
    else if (may_be_alone)
        *glyphs = alone;
}

static bool check_count(const struct text *text, const struct light_rows *rows, unsigned height,
                        struct diag *diag)
{
    const bool drawn = rows->count > height && rows->items[rows->count - 1].drawn;
    if (rows->count == height || rows->count == 2 * (size_t)height ||
        (drawn && rows->count < 2 * (size_t)height))
        return true;
    return diag_fail(diag, text_end_position(text),
                     "found %zu rows of lights; expected a whole case, or its %u glyph rows",
                     rows->count, height);
}

static bool read_case(const struct text *text, struct glyphs *glyphs, struct diag *diag)
{
    struct light_rows rows;
    *glyphs = (struct glyphs){.width = STATEMENT_SIDE, .height = STATEMENT_SIDE};
    if (!rows_read(text, glyphs, 2 * (size_t)GLYPH_MAX_SIDE, &rows, diag))
        return false;
    if (rows.count > 0)
        guess_size(text, &rows, glyphs);
    if (!check_count(text, &rows, glyphs->height, diag))
        return false;
    const struct block block = block_of(rows.items, glyphs->height);
    unsigned earlier = 0;
    unsigned later = 0;
    if (!block_read_glyphs(text, &block, glyphs, diag))
        return false;
    return !glyphs_find_duplicate(glyphs, &earlier, &later) ||
           diag_fail(diag, row_position(text, rows.items),
                     "glyph %u is the same as glyph %u; all ten glyphs must differ", later,
                     earlier);
}

static bool glyphs_convert(const struct text *text, const struct node *rows, void *values,
                           struct diag *diag)
{
    if (has_entries(rows))
        return read_entries(rows, values, diag);
    const struct text view = case_in(text);
    return read_case(&view, values, diag);
}

/* One glyph as it is written in the file. */
struct glyph_text {
    unsigned digit;
    size_t height;
    struct span rows[GLYPH_MAX_SIDE];
    struct position at[GLYPH_MAX_SIDE];
};

static bool add_row(struct glyph_text *written, struct span row, struct position at,
                    struct diag *diag)
{
    for (struct span rest = row, light; rest.len > 0; rest = span_skip(rest, light.len)) {
        light = utf8_first(rest);
        if (!span_only_has(light, ASCII_MARKS) && !span_equal(light, span_of(FULL_BLOCK)))
            return diag_fail(diag, at,
                             "found '%s' in glyph %u; expected one of 1 # * X x _ | " FULL_BLOCK
                             " for a lit light, or 0 . or a space for a dark one",
                             excerpt(light).text, written->digit);
    }
    if (written->height == GLYPH_MAX_SIDE || utf8_length(row) > GLYPH_MAX_SIDE)
        return diag_fail(diag, at, "glyph %u is larger than the limit of %d x %d lights",
                         written->digit, GLYPH_MAX_SIDE, GLYPH_MAX_SIDE);
    if (row.len == 0)
        return diag_fail(diag, at,
                         "glyph %u has an empty row; write . for a dark light, and quote a row "
                         "that starts with #",
                         written->digit);
    written->rows[written->height] = row;
    written->at[written->height++] = at;
    return true;
}

static bool read_glyph_text(const struct node *node, struct glyph_text *written, struct diag *diag)
{
    for (size_t i = 0; node->kind == NODE_LIST && i < node->count; i++) {
        const struct node *row = &node->items[i];
        if (row->kind != NODE_SCALAR)
            return node_fail(row, "a row of lights", diag);
        if (!add_row(written, span_of(row->text), row->at, diag))
            return false;
    }
    struct span block = span_trim_end(span_of(node->is_block ? node->text : ""), "\n");
    for (struct span row; span_split(&block, '\n', &row);)
        if (!add_row(written, row, (struct position){node->at.line + written->height + 1, 0}, diag))
            return false;
    return written->height > 0 || node_fail(node, "a list of rows or a | block", diag);
}

/* The first glyph sets the size, unless GLYPHS have one. MODEL names that glyph for messages. */
static bool read_glyph(const struct node *node, unsigned digit, const char *model,
                       struct glyphs *glyphs, struct diag *diag)
{
    struct glyph_text written = {.digit = digit};
    if (!read_glyph_text(node, &written, diag))
        return false;
    if (glyphs->height == 0) {
        glyphs->width = (unsigned)utf8_length(written.rows[0]);
        glyphs->height = (unsigned)written.height;
    }
    const char *advice = node->is_block ? " (in a | block, write . for a dark light)" : "";
    if (written.height != glyphs->height)
        return diag_fail(diag, field_key(node)->at, "glyph %u has %zu rows; expected %u, like %s%s",
                         digit, written.height, glyphs->height, model, advice);
    glyphs->digits[digit] = (struct glyph){0};
    for (unsigned y = 0; y < glyphs->height; y++) {
        struct span row = written.rows[y];
        if (utf8_length(row) != glyphs->width)
            return diag_fail(
                diag, written.at[y],
                "row %u of glyph %u has %zu lights; expected %u, like the first row of %s%s", y + 1,
                digit, utf8_length(row), glyphs->width, model, advice);
        for (unsigned x = 0; x < glyphs->width; x++, row = span_skip(row, utf8_first(row).len))
            if (!strchr(DARK_MARKS, row.data[0]))
                glyph_toggle(&glyphs->digits[digit], y * glyphs->width + x);
    }
    return true;
}

static bool read_glyphs(const struct node *map, bool has_parent, void *table_values,
                        struct diag *diag)
{
    struct glyphs *glyphs = table_values;
    const struct numbered_keys keys = {"digit", 0, DIGITS - 1, has_parent, .allows_ranges = false};
    const struct node *values[DIGITS];
    if (!fields_read_numbered(map, keys, values, diag))
        return false;
    const char *model = has_parent ? "the parent's glyphs" : "glyph 0";
    for (unsigned digit = 0; digit < DIGITS; digit++)
        if (values[digit] && !read_glyph(values[digit], digit, model, glyphs, diag))
            return false;
    unsigned earlier = 0;
    unsigned later = 0;
    if (glyphs_find_duplicate(glyphs, &earlier, &later))
        return diag_fail(diag, field_key(values[later] ? values[later] : values[earlier])->at,
                         "glyph %u is the same as glyph %u; all ten glyphs must differ", later,
                         earlier);
    return true;
}

/* One row of a glyph in # and dots, for use within one expression. */
struct row_text {
    char text[GLYPH_MAX_SIDE + 1];
};

static struct row_text format_row(const struct glyphs *glyphs, unsigned digit, unsigned y)
{
    struct row_text row = {0};
    for (unsigned x = 0; x < glyphs->width; x++)
        row.text[x] = glyph_is_lit(&glyphs->digits[digit], y * glyphs->width + x) ? '#' : '.';
    return row;
}

static void write_glyphs(const void *values, struct buf *out)
{
    const struct glyphs *glyphs = values;
    buf_add_string(out, "# digit: rows. All ten are one size, and all different.\n"
                        "# Lit: 1 # * X x _ |    Dark: 0 . and space\nglyphs:");
    for (unsigned digit = 0; digit < DIGITS; digit++) {
        buf_printf(out, "\n  %u: [", digit);
        for (unsigned y = 0; y < glyphs->height; y++)
            buf_printf(out, "%s\"%s\"", y > 0 ? ",\n      " : "",
                       format_row(glyphs, digit, y).text);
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
            cells_printf(rows, "%s", format_row(glyphs, digit, y).text);
    }
}

static void glyphs_draw(const void *values, struct drawing *drawing)
{
    const struct glyphs *glyphs = values;
    buf_add_string(&draw_glyphs(glyphs, glyphs->digits, DIGITS, 0, drawing)->title, "The glyphs");
}

const struct table_type glyphs_type = {
    .key = "glyphs",
    .default_name = "codevita",
    .help = "Glyph table, in place of a case's own glyph rows",
    .size = sizeof(struct glyphs),
    .same_size = same_size,
    .read = read_glyphs,
    .show = glyphs_show,
    .draw = glyphs_draw,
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

bool glyphs_find_duplicate(const struct glyphs *glyphs, unsigned *earlier, unsigned *later)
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
