/* What wrong toggle programs print, and the features that a suite of displays should cover. */
#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"

#include <float.h>
#include <stdlib.h>

/* Sets SUM, unless the display is unreadable. These programs handle that case correctly. */
static bool start_sum(const struct display *display, mpz_t sum)
{
    if (display_is_unreadable(display))
        return false;
    mpz_init(sum);
    readings_sum(display->candidates, display->length, sum);
    return true;
}

static bool finish_sum(mpz_t sum, struct buf *out)
{
    add_big_number(sum, out);
    buf_add_char(out, '\n');
    mpz_clear(sum);
    return true;
}

static bool wrap(const struct puzzle *puzzle, unsigned bits, bool is_signed, struct buf *out)
{
    mpz_t sum;
    if (!start_sum(as_display(puzzle), sum))
        return false;
    if (is_signed && mpz_tstbit(sum, bits - 1))
        mpz_cdiv_r_2exp(sum, sum, bits);
    else
        mpz_fdiv_r_2exp(sum, sum, bits);
    return finish_sum(sum, out);
}

static bool wrap_32(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return wrap(puzzle, 32, variant, out);
}

static bool wrap_64(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return wrap(puzzle, 64, variant, out);
}

static bool wrap_128(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return wrap(puzzle, 128, variant, out);
}

/* The variants are the doubles on either side of the sum. */
static bool rounded(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    mpz_t sum;
    if (!start_sum(as_display(puzzle), sum))
        return false;
    const size_t bits = mpz_sizeinbase(sum, 2);
    const size_t lost = bits > DBL_MANT_DIG ? bits - DBL_MANT_DIG : 0;
    (variant ? mpz_cdiv_q_2exp : mpz_fdiv_q_2exp)(sum, sum, lost);
    mpz_mul_2exp(sum, sum, lost);
    return finish_sum(sum, out);
}

static digit_set *copy_candidates(const struct display *display)
{
    const size_t size = display->length * sizeof *display->candidates;
    return memcpy(xmalloc(size), display->candidates, size);
}

static bool finish_candidates(digit_set *candidates, size_t length, struct buf *out)
{
    readings_add_answer(candidates, length, out);
    free(candidates);
    return true;
}

static bool unchanged_left_out(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    const struct display *display = as_display(puzzle);
    digit_set *candidates = copy_candidates(display);
    for (size_t i = 0; i < display->length; i++)
        candidates[i] &= (digit_set)~candidates_for(&display->glyphs, &display->cells[i], 0);
    return finish_candidates(candidates, display->length, out);
}

static bool leading_zero_left_out(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    const struct display *display = as_display(puzzle);
    if (!(display->candidates[0] & 1))
        return false;
    digit_set *candidates = copy_candidates(display);
    candidates[0] &= (digit_set)~1U;
    return finish_candidates(candidates, display->length, out);
}

/* Adds up each position's candidates, with or without the two factors that the right sum has. */
static bool add_up(const struct puzzle *puzzle, bool place_value, bool multiplicity,
                   struct buf *out)
{
    /* This takes quadratic time, and no contest program is run on a longer display. */
    enum { LONGEST = 1000 };
    const struct display *display = as_display(puzzle);
    if (display->length > LONGEST || display_is_unreadable(display))
        return false;
    mpz_t sum;
    mpz_t count;
    mpz_init(sum);
    mpz_init_set_ui(count, 1);
    for (size_t i = 0; i < display->length; i++) {
        const unsigned long choices = multiplicity ? digit_set_count(display->candidates[i]) : 1;
        mpz_mul_ui(sum, sum, choices * (place_value ? 10 : 1));
        mpz_addmul_ui(sum, count, digit_set_sum(display->candidates[i]));
        mpz_mul_ui(count, count, choices);
    }
    mpz_clear(count);
    return finish_sum(sum, out);
}

static bool no_place_value(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    return add_up(puzzle, false, variant, out);
}

static bool no_multiplicity(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    return add_up(puzzle, true, false, out);
}

/* In each `longest`, the string's NUL counts for the line end. */
const struct mistake toggle_mistakes[] = {
    {.name = "wraps-at-64-bits",
     .program = "keeps the sum in 64 bits",
     .hint = "your sum overflowed a 64-bit integer; use big integers",
     .variants = 2,
     .longest = sizeof "18446744073709551615",
     .output = wrap_64},
    {.name = "wraps-at-32-bits",
     .program = "keeps the sum in 32 bits",
     .hint = "your sum overflowed a 32-bit integer; use big integers",
     .variants = 2,
     .longest = sizeof "4294967295",
     .output = wrap_32},
    {.name = "wraps-at-128-bits",
     .program = "keeps the sum in 128 bits",
     .hint = "your sum overflowed a 128-bit integer; use big integers",
     .variants = 2,
     .longest = sizeof "340282366920938463463374607431768211455",
     .output = wrap_128},
    {.name = "rounds-to-double",
     .program = "keeps the sum in a double",
     .hint = "your sum was rounded to fit a double; use big integers",
     .variants = 2,
     .output = rounded},
    {.name = "unchanged-left-out",
     .program = "leaves out the unchanged glyph",
     .hint = "the unchanged glyph was left out; it counts as a reading too",
     .variants = 1,
     .output = unchanged_left_out},
    {.name = "no-place-value",
     .program = "adds the candidates without their place value",
     .hint = "the candidates were added without their place value",
     .variants = 2,
     .longest = sizeof UNREADABLE_WORD,
     .output = no_place_value},
    {.name = "no-multiplicity",
     .program = "counts each candidate only once",
     .hint = "each candidate was counted once, but it appears in many readings",
     .variants = 1,
     .output = no_multiplicity},
    {.name = "leading-zero-left-out",
     .program = "leaves out readings that start with 0",
     .hint = "readings that start with 0 were left out; they count",
     .variants = 1,
     .output = leading_zero_left_out},
    {0},
};

/* Features. A digit counts only in a readable display, where it affects the sum. */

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

/* Students have seen the glyphs of the statement's examples, and could hard-code them. */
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
    if (at == 0)
        return place == FIRST;
    return place == (at + 1 < display->length ? MIDDLE : LAST);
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
     .phrase = "has glyphs that differ from the statement's examples",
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
     .phrase = "is " UNREADABLE_WORD " only because of a * digit",
     .items = PLACES,
     .labels = place_names,
     .narrows = true,
     .shows = is_unreadable_only_at},
    {.name = "barely-invalid",
     .phrase = "is " UNREADABLE_WORD " but would be readable with one more toggle",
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
