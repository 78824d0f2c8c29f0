/* Payout tables: what each line sum pays. */
#pragma once

#include "tables/table.h"

#include <assert.h>

enum {
    PAYOUT_MIN_SUM = 6,
    PAYOUT_MAX_SUM = 24,
    PAYOUT_SUMS = PAYOUT_MAX_SUM - PAYOUT_MIN_SUM + 1,
};

/* Small enough that a total over all 9 * 9! ways to start a ticket fits in 64 bits. */
#define PAYOUT_MAX UINT64_C(1000000000000)

struct payouts {
    uint64_t pays[PAYOUT_SUMS];
};

extern const struct table_type payouts_type;

static inline const struct payouts *payouts_of(const struct table *table)
{
    assert(table->type == &payouts_type);
    return table->values;
}

/* What a line that adds up to SUM pays; 0 for a sum that no line can have. */
static inline uint64_t payouts_for_sum(const struct payouts *payouts, unsigned sum)
{
    return sum < PAYOUT_MIN_SUM || sum > PAYOUT_MAX_SUM ? 0 : payouts->pays[sum - PAYOUT_MIN_SUM];
}
