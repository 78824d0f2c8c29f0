/* What wrong toggle programs print. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/readings.h"

#include <float.h>
#include <stdlib.h>

/* Sets SUM, unless the display is unreadable: these programs notice that much. */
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

/* The doubles on either side of the sum. */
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

/* Adds up each position's candidates, with or without the two factors that belong there. */
static bool add_up(const struct puzzle *puzzle, bool place_value, bool multiplicity,
                   struct buf *out)
{
    /* This is quadratic, and no contest program is run on more. */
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

/* In each `longest`, the NUL stands in for the line end. */
const struct mistake toggle_mistakes[] = {
    {.name = "wraps-at-64-bits",
     .program = "adds up in 64 bits",
     .hint = "the right sum modulo 2^64; use big integers",
     .variants = 2,
     .longest = sizeof "18446744073709551615",
     .output = wrap_64},
    {.name = "wraps-at-32-bits",
     .program = "adds up in 32 bits",
     .hint = "the right sum modulo 2^32; use big integers",
     .variants = 2,
     .longest = sizeof "4294967295",
     .output = wrap_32},
    {.name = "wraps-at-128-bits",
     .program = "adds up in 128 bits",
     .hint = "the right sum modulo 2^128; use big integers",
     .variants = 2,
     .longest = sizeof "340282366920938463463374607431768211455",
     .output = wrap_128},
    {.name = "rounds-to-double",
     .program = "adds up in a double",
     .hint = "the right sum rounded to a double; use big integers",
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
     .program = "adds the candidates without their multiplicity",
     .hint = "the candidates were added without their multiplicity: each is in many readings",
     .variants = 1,
     .output = no_multiplicity},
    {.name = "leading-zero-left-out",
     .program = "leaves out readings that start with 0",
     .hint = "readings that start with 0 were left out; they count",
     .variants = 1,
     .output = leading_zero_left_out},
    {0},
};
