/* What a suite of displays should have in it. A digit counts only where it goes into a sum. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/display.h"

static bool is_readable(const struct display *display)
{
    return !display_is_unreadable(display);
}

static bool draws_as(const struct glyphs *glyphs, const char *const rows[STATEMENT_SIDE])
{
    if (glyphs->width != STATEMENT_SIDE || glyphs->height != STATEMENT_SIDE)
        return false;
    for (unsigned y = 0; y < STATEMENT_SIDE; y++)
        for (unsigned x = 0; rows[y][x]; x++)
            if (glyph_is_lit(&glyphs->digits[x / STATEMENT_SIDE],
                             y * STATEMENT_SIDE + x % STATEMENT_SIDE) != (rows[y][x] == '1'))
                return false;
    return true;
}

/* These are the glyphs that a student has seen, and could build into a program. */
static bool has_new_glyphs(const struct puzzle *puzzle, unsigned item)
{
    static const char *const examples[][STATEMENT_SIDE] = {
        {"111001111111101111111111111111", "101001001011111010100001111111",
         "111001111111001111111001111001"},
        {"111001111111101010111111111111", "101001100011111111001001111111",
         "111001111111001010111001111001"},
    };
    (void)item;
    const struct glyphs *glyphs = &as_display(puzzle)->glyphs;
    return !draws_as(glyphs, examples[0]) && !draws_as(glyphs, examples[1]);
}

static bool has_digit(const struct puzzle *puzzle, unsigned faulty)
{
    const struct display *display = as_display(puzzle);
    for (size_t i = 0; i < display->length; i++)
        if ((candidates_for(&display->glyphs, &display->cells[i], 0) == 0) == faulty)
            return is_readable(display);
    return false;
}

static unsigned count_lights(const struct puzzle *puzzle)
{
    return glyphs_lights(&as_display(puzzle)->glyphs);
}

/* Whether some reading needs LIGHT to be switched to LIT. */
static bool needs_switch(const struct display *display, unsigned light, bool lit)
{
    if (light >= glyphs_lights(&display->glyphs) || !is_readable(display))
        return false;
    unsigned digits = 0;
    for (unsigned digit = 0; digit < DIGITS; digit++)
        digits |= (unsigned)(glyph_is_lit(&display->glyphs.digits[digit], light) == lit) << digit;
    for (size_t i = 0; i < display->length; i++)
        if (display->candidates[i] & digits && glyph_is_lit(&display->cells[i], light) != lit)
            return true;
    return false;
}

static bool switches_on(const struct puzzle *puzzle, unsigned light)
{
    return needs_switch(as_display(puzzle), light, true);
}

static bool switches_off(const struct puzzle *puzzle, unsigned light)
{
    return needs_switch(as_display(puzzle), light, false);
}

static bool has_leading_zero(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    const struct display *display = as_display(puzzle);
    return display->length > 1 && display->candidates[0] & 1 && is_readable(display);
}

static bool is_invalid(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    return !is_readable(as_display(puzzle));
}

enum place { FIRST, MIDDLE, LAST, PLACES };

/* With two unreadable digits, a program that overlooks either would still be right. */
static bool is_unreadable_only_at(const struct puzzle *puzzle, unsigned place)
{
    const struct display *display = as_display(puzzle);
    const size_t at = display_first_unreadable(display);
    if (at == display->length || display->length == 1)
        return false;
    for (size_t i = at + 1; i < display->length; i++)
        if (display->candidates[i] == 0)
            return false;
    return place == (at == 0 ? FIRST : at + 1 < display->length ? MIDDLE : LAST);
}

static bool is_one_toggle_short(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    const struct display *display = as_display(puzzle);
    for (size_t i = 0; i < display->length; i++)
        if (display->candidates[i] == 0 &&
            candidates_for(&display->glyphs, &display->cells[i], display->toggles + 1) == 0)
            return false;
    return !is_readable(display);
}

static bool has_length(const struct puzzle *puzzle, unsigned longest)
{
    const struct display *display = as_display(puzzle);
    return display->length == (longest ? STATEMENT_LENGTH : 1) && is_readable(display);
}

static bool has_many_readings(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    const double too_many_to_list = 1e12;
    const struct display *display = as_display(puzzle);
    double readings = 1;
    for (size_t i = 0; i < display->length; i++)
        readings *= digit_set_count(display->candidates[i]);
    return readings >= too_many_to_list;
}

static bool has_largest_sum(const struct puzzle *puzzle, unsigned item)
{
    (void)item;
    const struct display *display = as_display(puzzle);
    for (size_t i = 0; i < display->length; i++)
        if (digit_set_count(display->candidates[i]) < DIGITS)
            return false;
    return display->length == STATEMENT_LENGTH;
}

static const char *const digit_names[] = {"faultless", "faulty"};
static const char *const place_names[PLACES] = {"first", "middle", "last"};
static const char *const length_names[] = {"1", "50"};

const struct feature toggle_features[] = {
    {.name = "new-glyphs",
     .phrase = "has other glyphs than the statement's examples",
     .items = 1,
     .shows = has_new_glyphs},
    {.name = "digit",
     .phrase = "has a sum with a * digit",
     .items = COUNT_OF(digit_names),
     .labels = digit_names,
     .shows = has_digit},
    {.name = "lights-on",
     .phrase = "needs light * switched on, counting along a glyph's rows",
     .items = GLYPH_MAX_LIGHTS,
     .first = 1,
     .shows = switches_on,
     .items_for = count_lights},
    {.name = "lights-off",
     .phrase = "needs light * switched off, counting along a glyph's rows",
     .items = GLYPH_MAX_LIGHTS,
     .first = 1,
     .shows = switches_off,
     .items_for = count_lights},
    {.name = "leading-zero",
     .phrase = "has readings that start with 0",
     .items = 1,
     .shows = has_leading_zero},
    {.name = "invalid", .phrase = "is " UNREADABLE_WORD, .items = 1, .shows = is_invalid},
    {.name = "invalid-at",
     .phrase = "is " UNREADABLE_WORD " just for a * digit",
     .items = PLACES,
     .labels = place_names,
     .narrows = true,
     .shows = is_unreadable_only_at},
    {.name = "barely-invalid",
     .phrase = "is " UNREADABLE_WORD " for want of just one more toggle",
     .items = 1,
     .narrows = true,
     .shows = is_one_toggle_short},
    {.name = "length",
     .phrase = "has a readable display of length *",
     .items = COUNT_OF(length_names),
     .labels = length_names,
     .shows = has_length},
    {.name = "many-readings",
     .phrase = "has more readings than a program can list in time",
     .items = 1,
     .shows = has_many_readings},
    {.name = "largest-sum",
     .phrase = "has the largest legal sum, of 100 digits",
     .items = 1,
     .shows = has_largest_sum},
    {0},
};
