/* How many numbers a display can be read as, and their sum: by formula, at any length. */
#pragma once

#include "solvers/toggle/display.h"

#include <gmp.h>

/* CANDIDATES has a set for each of LENGTH positions. Both results are 0 if one is empty. */
void readings_count(const digit_set *candidates, size_t length, mpz_t count);
void readings_sum(const digit_set *candidates, size_t length, mpz_t sum);

/* Adds the line of output for these candidates: the sum, or the word for none. */
void readings_add_answer(const digit_set *candidates, size_t length, struct buf *out);

/* Adds "12 readings", or "about 1.2 x 10^50 readings" where the digits would not help. */
void readings_describe_count(const digit_set *candidates, size_t length, struct buf *out);

/* Adds NUMBER in decimal. */
void add_big_number(const mpz_t number, struct buf *out);
