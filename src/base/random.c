#include "base/random.h"

/* The SplitMix64 generator. */
uint64_t random_next(struct random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

struct random random_stream(uint64_t seed, uint64_t index)
{
    struct random mixer = {seed};
    mixer.state = random_next(&mixer) ^ index;
    return (struct random){random_next(&mixer)};
}

unsigned random_below(struct random *random, unsigned bound)
{
    return (unsigned)((random_next(random) >> 32) * bound >> 32);
}

void random_order(struct random *random, unsigned *order, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const unsigned other = random_below(random, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}
