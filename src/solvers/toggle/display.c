#include "solvers/toggle/display.h"

#include "solvers/toggle/toggle.h"

#include <stdlib.h>

struct display *display_new(const struct glyphs *glyphs, unsigned toggles, size_t length,
                            const char *table)
{
    struct display *display =
        xmalloc(sizeof *display + length * (sizeof *display->cells + sizeof *display->candidates));
    puzzle_init(&display->puzzle, &toggle_solver, table);
    display->glyphs = *glyphs;
    display->written = *glyphs;
    display->toggles = toggles;
    display->length = length;
    display->candidates = (digit_set *)(display->cells + length);
    memset(display->cells, 0, length * sizeof *display->cells);
    return display;
}

/* The fast path for at most 64 lights and one toggle. x & (x - 1) clears one bit of x. */
static digit_set candidates_without_counting(const struct glyphs *glyphs, uint64_t cell,
                                             unsigned toggles)
{
    unsigned set = 0;
#pragma GCC unroll 10
    for (unsigned digit = DIGITS; digit-- > 0;) {
        const uint64_t difference = cell ^ glyphs->digits[digit].bits[0];
        set = 2 * set + ((difference & (difference - toggles)) == 0);
    }
    return (digit_set)set;
}

digit_set candidates_for(const struct glyphs *glyphs, const struct glyph *cell, unsigned toggles)
{
    if (toggles <= 1 && glyphs_lights(glyphs) <= 64)
        return candidates_without_counting(glyphs, cell->bits[0], toggles);
    unsigned set = 0;
    for (unsigned digit = 0; digit < DIGITS; digit++)
        set |= (unsigned)(glyph_distance(cell, &glyphs->digits[digit]) <= toggles) << digit;
    return (digit_set)set;
}

void display_read(struct display *display)
{
    for (size_t i = 0; i < display->length; i++)
        display->candidates[i] =
            candidates_for(&display->glyphs, &display->cells[i], display->toggles);
}

void display_check_statement(struct display *display)
{
    if (display->length > STATEMENT_LENGTH)
        puzzle_warn(&display->puzzle, NOWHERE,
                    "the display has %zu digits; the statement allows %d", display->length,
                    STATEMENT_LENGTH);
    if (glyph_equal(&display->cells[0], &display->glyphs.digits[0]))
        puzzle_warn(&display->puzzle, NOWHERE,
                    "the display starts with 0, which the statement does not allow");
}

size_t display_first_unreadable(const struct display *display)
{
    size_t position = 0;
    while (position < display->length && display->candidates[position] != 0)
        position++;
    return position;
}

unsigned digit_set_count(digit_set set)
{
    /* Without a popcount instruction, a table is several times faster than the builtin. */
    static const uint8_t bits[32] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                     1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    return bits[set % 32] + (unsigned)bits[set / 32];
}

unsigned digit_set_sum(digit_set set)
{
    unsigned sum = 0;
    for (unsigned rest = set; rest; rest &= rest - 1)
        sum += (unsigned)__builtin_ctz(rest);
    return sum;
}

/*
 * Position i has c[i] candidates that add up to s[i], so over all P readings its digit averages
 * s[i] / c[i]. With n positions, and 2520 as a common multiple of the denominators 1 to 10:
 *
 *     sum = P * W / 2520,    W = the sum over i of (2520 * s[i] / c[i]) * 10^(n-1-i)
 *
 * That takes one carry pass, a few powers and one multiplication. Horner's rule would be quadratic.
 */

enum {
    COMMON_MULTIPLE = 2520,
    CARRY_DIGITS = 4, /* W is below 2520 * 10^n */
};

void readings_count(const digit_set *candidates, size_t length, mpz_t count)
{
    unsigned long positions[DIGITS + 1] = {0};
    for (size_t i = 0; i < length; i++)
        positions[digit_set_count(candidates[i])]++;
    mpz_t power;
    mpz_init(power);
    mpz_set_ui(count, positions[0] == 0);
    for (unsigned long size = 2; size <= DIGITS; size++) {
        if (positions[size] > 0) {
            mpz_ui_pow_ui(power, size, positions[size]);
            mpz_mul(count, count, power);
        }
    }
    mpz_clear(power);
}

static void weighted_averages(const digit_set *candidates, size_t length, mpz_t result)
{
    char *digits = xmalloc(CARRY_DIGITS + length + 1);
    digits[CARRY_DIGITS + length] = '\0';
    unsigned carry = 0;
    for (size_t place = CARRY_DIGITS + length; place-- > 0; carry /= 10) {
        const digit_set set = place >= CARRY_DIGITS ? candidates[place - CARRY_DIGITS] : 0;
        if (set != 0)
            carry += COMMON_MULTIPLE / digit_set_count(set) * digit_set_sum(set);
        digits[place] = (char)('0' + carry % 10);
    }
    mpz_set_str(result, digits, 10);
    free(digits);
}

void readings_sum(const digit_set *candidates, size_t length, mpz_t sum)
{
    mpz_t count;
    mpz_init(count);
    readings_count(candidates, length, count);
    weighted_averages(candidates, length, sum);
    mpz_mul(sum, sum, count);
    mpz_divexact_ui(sum, sum, COMMON_MULTIPLE);
    mpz_clear(count);
}

void add_big_number(const mpz_t number, struct buf *out)
{
    /* mpz_sizeinbase can be one too large, and does not count the sign. */
    const char *text = mpz_get_str(buf_reserve(out, mpz_sizeinbase(number, 10) + 1), 10, number);
    buf_set_len(out, out->len + strlen(text));
}

void readings_add_answer(const digit_set *candidates, size_t length, struct buf *out)
{
    for (size_t i = 0; i < length; i++) {
        if (candidates[i] == 0) {
            buf_add_string(out, UNREADABLE_WORD "\n");
            return;
        }
    }
    mpz_t sum;
    mpz_init(sum);
    readings_sum(candidates, length, sum);
    add_big_number(sum, out);
    buf_add_char(out, '\n');
    mpz_clear(sum);
}

void readings_describe_count(const digit_set *candidates, size_t length, struct buf *out)
{
    enum { MAX_DIGITS = STATEMENT_LENGTH + 1 };
    mpz_t count;
    mpz_init(count);
    readings_count(candidates, length, count);
    struct buf digits = {0};
    add_big_number(count, &digits);
    if (digits.len <= MAX_DIGITS)
        buf_add(out, buf_span(&digits));
    else
        buf_printf(out, "about %c.%c x 10^%zu", digits.data[0], digits.data[1], digits.len - 1);
    buf_add_string(out, mpz_cmp_ui(count, 1) == 0 ? " reading" : " readings");
    buf_free(&digits);
    mpz_clear(count);
}
