/* Payout tables: what each line sum pays. */
#pragma once

#include "tables/yaml.h"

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

/* Reads and checks the value of a table's `payouts` key. */
bool payouts_read(const struct node *map, struct payouts *payouts, struct diag *diag);

/* What a line that adds up to SUM pays; 0 for a sum that no line can have. */
static inline uint64_t payouts_for_sum(const struct payouts *payouts, unsigned sum)
{
    return sum < PAYOUT_MIN_SUM || sum > PAYOUT_MAX_SUM ? 0 : payouts->pays[sum - PAYOUT_MIN_SUM];
}
