/*
 * Position i has c[i] candidates that add up to s[i], so over all P readings its digit averages
 * s[i] / c[i]. With n positions, and 2520 to clear every denominator from 1 to 10:
 *
 *     sum = P * W / 2520,    W = the sum over i of (2520 * s[i] / c[i]) * 10^(n-1-i)
 *
 * That is one carry pass, a few powers and one multiplication, where Horner's rule is quadratic.
 */
#include "solvers/toggle/readings.h"

#include <stdlib.h>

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
    /* The size may be one too many, and leaves out the sign. */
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
    enum { MOST_DIGITS = STATEMENT_LENGTH + 1 };
    mpz_t count;
    mpz_init(count);
    readings_count(candidates, length, count);
    struct buf digits = {0};
    add_big_number(count, &digits);
    if (digits.len <= MOST_DIGITS)
        buf_add(out, buf_span(&digits));
    else
        buf_printf(out, "about %c.%c x 10^%zu", digits.data[0], digits.data[1], digits.len - 1);
    buf_add_string(out, mpz_cmp_ui(count, 1) == 0 ? " reading" : " readings");
    buf_free(&digits);
    mpz_clear(count);
}
