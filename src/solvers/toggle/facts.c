/* The facts about a display that the templates of a problem package use. */
#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"

void toggle_code_facts(const struct puzzle *sample, struct facts *facts)
{
    const struct display *display = as_display(sample);
    facts_add(facts, "width", "%u", display->glyphs.width);
    facts_add(facts, "height", "%u", display->glyphs.height);
    facts_add(facts, "toggles", "%u", display->toggles);
    facts_add(facts, "max-digits", "%d", STATEMENT_LENGTH);
}

static void add_candidates(digit_set set, struct buf *out)
{
    size_t listed = 0;
    for (unsigned digit = 0; digit < DIGITS; digit++)
        if (set >> digit & 1)
            buf_printf(out, "%s%u", list_separator(listed++, digit_set_count(set), " or "), digit);
}

/* Adds reading NUMBER of DISPLAY, counting from 0 in increasing order. */
static void add_reading(const struct display *display, unsigned long number, struct buf *out)
{
    char digits[STATEMENT_LENGTH];
    assert(display->length <= sizeof digits);
    for (size_t position = display->length; position-- > 0;) {
        digit_set set = display->candidates[position];
        const unsigned count = digit_set_count(set);
        for (unsigned long skipped = number % count; skipped > 0; skipped--)
            set &= (digit_set)(set - 1);
        digits[position] = (char)('0' + __builtin_ctz(set));
        number /= count;
    }
    buf_add(out, (struct span){digits, display->length});
}

static void add_readings(const struct display *display, struct buf *out)
{
    enum { MAX_LISTED = 16, MAX_LISTED_DIGITS = 8 };
    mpz_t number;
    mpz_init(number);
    readings_count(display->candidates, display->length, number);
    if (mpz_cmp_ui(number, MAX_LISTED) <= 0 && display->length <= MAX_LISTED_DIGITS) {
        const size_t count = mpz_get_ui(number);
        buf_add_string(out, count == 1 ? "The only reading is " : "The readings are ");
        for (size_t i = 0; i < count; i++) {
            buf_add_string(out, list_separator(i, count, " and "));
            add_reading(display, i, out);
        }
    } else {
        buf_add_string(out, "The number of readings is ");
        add_big_number(number, out);
    }
    readings_sum(display->candidates, display->length, number);
    buf_add_string(out, ", so the sum is ");
    add_big_number(number, out);
    buf_add_char(out, '.');
    mpz_clear(number);
}

static void add_explanation(const struct display *display, struct buf *out)
{
    const size_t unreadable = display_first_unreadable(display);
    if (unreadable < display->length) {
        buf_printf(out,
                   "Position %zu from the left cannot be read as any digit, so there is no "
                   "reading.",
                   unreadable + 1);
        return;
    }
    for (size_t position = 0; position < display->length; position++) {
        buf_printf(out, "Position %zu can be read as ", position + 1);
        add_candidates(display->candidates[position], out);
        buf_add_string(out, ". ");
    }
    add_readings(display, out);
}

void toggle_statement_facts(const struct puzzle *sample, struct facts *facts)
{
    const struct display *display = as_display(sample);
    toggle_code_facts(sample, facts);
    facts_add(facts, "lines", "%u", 2 * display->glyphs.height);
    facts_add(facts, "glyph-row-length", "%u", DIGITS * display->glyphs.width);
    struct buf text = {0};
    buf_add_count(&text, display->toggles, "light");
    facts_add(facts, "tolerance", "%s", text.data);
    buf_clear(&text);
    add_explanation(display, &text);
    facts_add(facts, "explanation", "%s", text.data);
    buf_free(&text);
}
