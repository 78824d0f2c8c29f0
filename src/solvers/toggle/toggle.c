#include "solvers/toggle/toggle.h"

#include "solvers/toggle/display.h"
#include "text/utf8.h"

#include <stdlib.h>

static void print_rows(const struct glyphs *size, const struct glyph *cells, size_t count,
                       struct buf *out)
{
    const unsigned width = size->width;
    const size_t bytes = size->height * (count * width + 1);
    char *next = buf_reserve(out, bytes);
    for (unsigned y = 0; y < size->height; y++) {
        for (size_t i = 0; i < count; i++)
            for (unsigned light = y * width; light < (y + 1) * width; light++)
                *next++ = glyph_is_lit(&cells[i], light) ? '1' : '0';
        *next++ = '\n';
    }
    buf_set_len(out, out->len + bytes);
}

static void print(const struct puzzle *puzzle, enum form form, struct buf *out)
{
    const struct display *display = as_display(puzzle);
    const struct glyphs *glyphs = form == FORM_AS_WRITTEN ? &display->written : &display->glyphs;
    print_rows(glyphs, glyphs->digits, DIGITS, out);
    print_rows(glyphs, display->cells, display->length, out);
}

static void solve(const struct puzzle *puzzle, struct buf *out)
{
    const struct display *display = as_display(puzzle);
    readings_add_answer(display->candidates, display->length, out);
}

static const void *table_as_written(const struct puzzle *puzzle)
{
    return &as_display(puzzle)->written;
}

static bool solve_as_written(const struct puzzle *puzzle, struct buf *out)
{
    const struct display *display = as_display(puzzle);
    if (memcmp(&display->written, &display->glyphs, sizeof display->glyphs) == 0)
        return false;
    digit_set *candidates = xcalloc(display->length, sizeof *candidates);
    for (size_t i = 0; i < display->length; i++)
        candidates[i] = candidates_for(&display->written, &display->cells[i], display->toggles);
    readings_add_answer(candidates, display->length, out);
    free(candidates);
    return true;
}

static void justify(const struct puzzle *puzzle, size_t line, struct span value, struct buf *out)
{
    (void)line;
    const struct display *display = as_display(puzzle);
    const size_t unreadable = display_first_unreadable(display);
    if (unreadable < display->length) {
        buf_printf(out, "position %zu matches no digit, so the answer is " UNREADABLE_WORD,
                   unreadable + 1);
        return;
    }
    buf_add_string(out, "the sum of ");
    readings_describe_count(display->candidates, display->length, out);
    buf_printf(out, " is %s", excerpt(value).text);
}

/* With fewer readings than this, even a slow language can list them all in time. */
static bool has_many_readings(const digit_set *candidates, size_t length)
{
    enum { MANY = 100000 };
    size_t count = 1;
    for (size_t i = 0; i < length && count < MANY; i++)
        count *= digit_set_count(candidates[i]);
    return count >= MANY;
}

static bool slow_hint(const struct puzzle *puzzle, struct buf *out)
{
    const struct display *display = as_display(puzzle);
    const size_t readable = display_first_unreadable(display);
    if (!has_many_readings(display->candidates, readable))
        return false;
    readings_describe_count(display->candidates, readable, out);
    if (readable < display->length)
        buf_printf(out, " to enumerate before position %zu, which is unreadable", readable + 1);
    else
        buf_add_string(out, " to enumerate; the sum can be computed without listing any");
    return true;
}

static const char *const answer_lines[] = {"sum"};

static const struct solver_option toggles = {
    .key = "toggles",
    .help = "Faulty lights allowed in each digit (default: the folder's, or 1)",
    .default_value = 1,
    .most = 1000000,
};

const struct solver toggle_solver = {
    .name = "toggle",
    .table_type = &glyphs_type,
    .table_in_case = true,
    .option = &toggles,
    .answer_words = (const char *const[]){UNREADABLE_WORD, NULL},
    .answer_lines = answer_lines,
    .answer_line_count = COUNT_OF(answer_lines),
    .time_limit_ms = 1000,
    .is_data = toggle_is_data,
    .recognise = toggle_recognise,
    .parse = toggle_parse,
    .print = print,
    .solve = solve,
    .table_as_written = table_as_written,
    .solve_as_written = solve_as_written,
    .redraw = toggle_redraw,
    .from_number = toggle_from_number,
    .justify = justify,
    .draw = toggle_draw,
    .explain = toggle_explain,
    .generate = toggle_generate,
    .suite_size = TOGGLE_SUITE_SIZE,
    .code_facts = toggle_code_facts,
    .statement_facts = toggle_statement_facts,
    .sample_index = 3, /* three positions, with faults */
    .mistakes = toggle_mistakes,
    .features = toggle_features,
    .slow_hint = slow_hint,
};
