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

/* Whether ROW is a digit followed by the rows of its glyph, some of which may be mistyped. */
static bool is_glyph_entry(const struct node *row)
{
    uint64_t digit = 0;
    if (!cell_is_number(row->items, 0, DIGITS - 1, &digit) || strlen(row->items[0].text) != 1)
        return false;
    for (size_t i = 1; i < row->count; i++)
        if (span_only_has(span_of(row->items[i].text), ASCII_MARKS FULL_BLOCK))
            return true;
    return false;
}

/* Adds the entries of TEXT to MAP, as a YAML file would have them. Returns their digits. */
static digit_set collect_entries(const struct text *text, struct node *map)
{
    digit_set seen = 0;
    struct position at = NOWHERE;
    for (struct span rest = text->all, line; span_split(&rest, '\n', &line);) {
        at.line++;
        struct node row;
        if (!cells_split_as(line, at, is_glyph_entry, &row))
            continue;
        seen |= (digit_set)(1U << (row.items[0].text[0] - '0'));
        node_add(map, NODE_SCALAR, at, span_of(row.items[0].text));
        struct node *list = node_add(map, NODE_LIST, at, span_of(""));
        for (size_t i = 1; i < row.count; i++)
            node_add(list, NODE_SCALAR, at, span_of(row.items[i].text));
        node_free(&row);
    }
    return seen;
}

static enum table_search find_entries(const struct text *text, struct glyphs *glyphs, size_t *line,
                                      struct diag *diag)
{
    struct node entry[] = {{.at = NOWHERE}, {.kind = NODE_MAP}};
    struct node *map = &entry[1];
    enum table_search result = TABLE_ABSENT;
    /* A few such rows can be something else: in a case, rows start with 0 or 1. */
    if (digit_set_count(collect_entries(text, map)) > DIGITS / 2) {
        assert(map->items);
        entry[0].at = map->items[0].at;
        *line = entry[0].at.line;
        result = glyphs_type.read(map, false, glyphs, diag) ? TABLE_FOUND : TABLE_FAULTY;
    }
    node_free(map);
    return result;
}

static struct data_rating rate_rows(const struct text *text, const void *unused)
{
    (void)unused;
    return (struct data_rating){
        toggle_recognise(text) == MATCH_STRONG ? LIKE_A_CASE : UNLIKE_A_CASE, .answer_values = 1,
        .answer_syntax.words = toggle_solver.answer_words};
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
    bool may_be_whole = rows->count % 2 == 0 && rows_could_be_glyphs(rows, rows->count / 2, &whole);
    const bool may_be_alone = rows_could_be_glyphs(rows, rows->count, &alone);
    /* If both fit, the rows are a case only if their upper half has ten different glyphs. */
    if (may_be_whole && may_be_alone)
        may_be_whole = glyphs_are_3x3(&whole) || has_ten_glyphs(text, rows, whole);
    if (may_be_whole)
        *glyphs = whole;
    else if (may_be_alone)
        *glyphs = alone;
}

static bool check_count(const struct text *text, const struct light_rows *rows, unsigned height,
                        struct diag *diag)
{
    const bool drawn = rows->count > height && rows->items[rows->count - 1].drawn;
    if (rows->count == height || rows->count == 2 * (size_t)height)
        return true;
    if (drawn && rows->count < 2 * (size_t)height)
        return true;
    return diag_fail(diag, text_end_position(text),
                     "found %zu rows of lights; expected a whole case, or its %u glyph rows",
                     rows->count, height);
}

/* Reads the glyph rows of a case, and sets the LINE of the first. */
static bool read_case(const struct text *text, struct glyphs *glyphs, size_t *line,
                      struct diag *diag)
{
    struct light_rows rows;
    *glyphs = (struct glyphs){.width = STATEMENT_SIDE, .height = STATEMENT_SIDE};
    if (!rows_read(text, glyphs, 2 * (size_t)GLYPH_MAX_SIDE, &rows, diag))
        return false;
    if (rows.count > 0)
        guess_size(text, &rows, glyphs);
    if (!check_count(text, &rows, glyphs->height, diag))
        return false;
    *line = row_position(text, rows.items).line;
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

/* Returns the line of the first glyph rows in EXAMPLES that differ from GLYPHS, or 0. */
static size_t find_other_rows(struct text view, const struct examples *examples,
                              const struct glyphs *glyphs)
{
    for (size_t i = 1; i < examples->count; i++) {
        struct glyphs other;
        struct diag ignored;
        size_t line = 0;
        view.data = examples->items[i].input;
        if (read_case(&view, &other, &line, &ignored) && memcmp(&other, glyphs, sizeof other) != 0)
            return line;
    }
    return 0;
}

/* Each example of a statement may have its own glyphs, and then only the user can choose. */
static enum table_search find_rows(const struct text *text, struct glyphs *glyphs, size_t *line,
                                   struct diag *diag)
{
    const struct example_rules rules = {{.is_data = toggle_is_data}, .rate = rate_rows};
    struct examples examples = {0};
    examples_find(text, &rules, &examples);
    const struct text first = {text->all, examples.items[0].input, .syntax = rules.syntax};
    enum table_search result = TABLE_ABSENT;
    if (toggle_recognise(&first) == MATCH_STRONG)
        result = read_case(&first, glyphs, line, diag) ? TABLE_FOUND : TABLE_FAULTY;
    const size_t other = result == TABLE_FOUND ? find_other_rows(first, &examples, glyphs) : 0;
    if (other > 0) {
        diag_set(diag, (struct position){other, 0},
                 "these glyph rows differ from those on line %zu; convert a file that has only "
                 "the rows that you want",
                 *line);
        result = TABLE_FAULTY;
    }
    free(examples.items);
    return result;
}

static enum table_search find_as_written(const struct text *text, struct glyphs *glyphs,
                                         size_t *line, struct diag *diag)
{
    *glyphs = (struct glyphs){0};
    const enum table_search result = find_entries(text, glyphs, line, diag);
    return result == TABLE_ABSENT ? find_rows(text, glyphs, line, diag) : result;
}

/* Whether LINE is a row of lights that has no mark for a dark one. */
static bool is_undotted_row(struct span line)
{
    return line.len > 0 && (span_only_has(line, "# ") || span_only_has(line, "1 "));
}

/* Whether LINE is a digit and then cells of lights, with a separator that is not a space. */
static bool is_entry_with_separators(struct span line)
{
    if (line.len < 2 || !is_digit(line.data[0]) || !strchr(",;\t", line.data[1]))
        return false;
    return span_only_has(span_skip(line, 1), ",;\t\"" ASCII_MARKS FULL_BLOCK);
}

/*
 * Adds TEXT with dots for the spaces among its lights. A row that has lost its trailing spaces is
 * padded to a whole number of lights for each digit, if another row has that length.
 */
static void add_dotted(struct span text, struct buf *out)
{
    bool has_width[GLYPH_MAX_SIDE + 1] = {0};
    for (struct span rest = text, line; span_split(&rest, '\n', &line);)
        if (is_undotted_row(line) && line.len % DIGITS == 0 && line.len / DIGITS <= GLYPH_MAX_SIDE)
            has_width[line.len / DIGITS] = true;
    for (struct span line; span_split(&text, '\n', &line);) {
        const size_t start = out->len;
        const size_t width = (line.len + DIGITS - 1) / DIGITS;
        const bool is_glyph_row =
            is_undotted_row(line) && width <= GLYPH_MAX_SIDE && has_width[width];
        const bool is_other_row = is_undotted_row(line) && !span_only_has(line, " ");
        buf_add(out, line);
        if (is_glyph_row)
            buf_repeat(out, " ", width * DIGITS - line.len);
        if (is_glyph_row || is_other_row || is_entry_with_separators(line))
            for (size_t i = start; i < out->len; i++)
                if (out->data[i] == ' ')
                    out->data[i] = '.';
        buf_add_char(out, '\n');
    }
}

/* Spaces separate lights or cells. Only if that gives no table are they taken for dark lights. */
static enum table_search glyphs_find(const struct text *text, void *values, size_t *line,
                                     struct diag *diag)
{
    const enum table_search result = find_as_written(text, values, line, diag);
    if (result == TABLE_FOUND)
        return result;
    struct buf copy = {0};
    struct diag ignored;
    add_dotted(text->all, &copy);
    const struct text dotted = {buf_span(&copy), buf_span(&copy), .syntax = text->syntax};
    const bool found = find_as_written(&dotted, values, line, &ignored) == TABLE_FOUND;
    buf_free(&copy);
    return found ? TABLE_FOUND : result;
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
    .help = "Glyph table (the font): a name or a YAML file",
    .size = sizeof(struct glyphs),
    .same_size = same_size,
    .read = read_glyphs,
    .show = glyphs_show,
    .draw = glyphs_draw,
    .compare = glyphs_compare,
    .write = write_glyphs,
    .tabulate = tabulate_glyphs,
    .find = glyphs_find,
    .other_forms = "a toggle case with its glyph rows",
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
        if (a->bits[i] != b->bits[i]) /* most glyphs use only the first word */
            distance += (unsigned)__builtin_popcountll(a->bits[i] ^ b->bits[i]);
    return distance;
}
