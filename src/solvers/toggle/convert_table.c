/* Glyphs from a file that is not YAML: a case's glyph rows, or a row of cells for each digit. */
#include "solvers/toggle/toggle.h"

#include "base/example.h"
#include "solvers/toggle/block.h"
#include "tables/cells.h"

/* A digit, and the rows of its glyph. */
static bool is_glyph_entry(const struct node *row)
{
    uint64_t digit = 0;
    return row->count > 1 && cell_is_number(row->items, 0, DIGITS - 1, &digit) &&
           strlen(row->items[0].text) == 1;
}

/* Counts the digits that have a row of nothing but lights. A case has only 0 and 1 there. */
static unsigned count_entries(const struct node *rows)
{
    digit_set seen = 0;
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++) {
        bool lights = is_glyph_entry(row);
        for (size_t i = 1; lights && i < row->count; i++)
            lights = span_only_has(span_of(row->items[i].text), GLYPH_MARKS);
        if (lights)
            seen |= (digit_set)(1U << (row->items[0].text[0] - '0'));
    }
    return digit_set_count(seen);
}

/* More than the four sums, from 6 to 9, that might pay 0, 1 or 10. */
static bool has_entries(const struct node *rows)
{
    return count_entries(rows) > DIGITS / 2;
}

static struct text case_in(const struct text *text)
{
    struct text view = solver_view(&toggle_solver, text);
    example_split(&view);
    return view;
}

unsigned glyphs_recognise(const struct text *text, const struct node *rows)
{
    enum { CASE_PERCENT = 50 }; /* a table of other numbers may start with many 0s and 1s */
    if (has_entries(rows))
        return 100 * count_entries(rows) / DIGITS;
    const struct text view = case_in(text);
    return toggle_recognise(&view) == LIKENESS_STRONG ? CASE_PERCENT : 0;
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
    const bool ok = glyphs_type.read(map, glyphs, diag);
    node_free(map);
    return ok;
}

/* A case that was made for a table has glyphs of its size: half its rows, and a tenth of a row. */
static void guess_size(const struct rows *rows, struct glyphs *glyphs)
{
    const size_t lights = rows->items[0].lights;
    if (rows->items[0].drawn || rows->count % 2 != 0 || lights % DIGITS != 0 ||
        lights > (size_t)DIGITS * GLYPH_MAX_SIDE)
        return;
    for (size_t y = 0; y < rows->count / 2; y++)
        if (rows->items[y].lights != lights)
            return;
    if (lights == (size_t)DIGITS * STATEMENT_SIDE && rows->count <= 2 * (size_t)STATEMENT_SIDE)
        return;
    glyphs->width = (unsigned)(lights / DIGITS);
    glyphs->height = (unsigned)(rows->count / 2);
}

static bool check_count(const struct text *text, const struct rows *rows, unsigned height,
                        struct diag *diag)
{
    const bool drawn = rows->count > height && rows->items[rows->count - 1].drawn;
    if (rows->count == height || rows->count == 2 * (size_t)height ||
        (drawn && rows->count < 2 * (size_t)height))
        return true;
    return diag_fail(diag, text_end_position(text),
                     "found %zu rows of lights, wanted a whole case, or its %u glyph rows",
                     rows->count, height);
}

static bool read_case(const struct text *text, struct glyphs *glyphs, struct diag *diag)
{
    struct rows rows;
    *glyphs = (struct glyphs){.width = STATEMENT_SIDE, .height = STATEMENT_SIDE};
    if (!rows_read(text, glyphs, 2 * (size_t)GLYPH_MAX_SIDE, &rows, diag))
        return false;
    if (rows.count > 0)
        guess_size(&rows, glyphs);
    if (!check_count(text, &rows, glyphs->height, diag))
        return false;
    const struct block block = block_of(rows.items, glyphs->height);
    unsigned earlier = 0;
    unsigned later = 0;
    if (!block_read_glyphs(text, &block, glyphs, diag))
        return false;
    return !glyphs_find_twins(glyphs, &earlier, &later) ||
           diag_fail(diag, row_position(text, rows.items),
                     "glyph %u is the same as glyph %u; wanted ten different glyphs", later,
                     earlier);
}

bool glyphs_convert(const struct text *text, const struct node *rows, void *values,
                    struct diag *diag)
{
    if (has_entries(rows))
        return read_entries(rows, values, diag);
    const struct text view = case_in(text);
    return read_case(&view, values, diag);
}
