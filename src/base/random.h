/* Seeded random numbers that are the same on every machine. Not for secrets. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Set STATE to the seed. */
struct random {
    uint64_t state;
};

/* The INDEX-th of many unrelated generators for SEED. */
struct random random_stream(uint64_t seed, uint64_t index);

uint64_t random_next(struct random *random);

/* A number from 0 to BOUND - 1. */
unsigned random_below(struct random *random, unsigned bound);

/* Fills ORDER with 0 to COUNT - 1, shuffled. */
void random_order(struct random *random, unsigned *order, unsigned count);
