#include "tables/payouts.h"

#include "tables/fields.h"

bool payouts_read(const struct node *map, struct payouts *payouts, struct diag *diag)
{
    const struct node *values[PAYOUT_SUMS];
    if (!fields_read_numbered(map, "sum", PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, values, diag))
        return false;
    for (size_t i = 0; i < PAYOUT_SUMS; i++)
        if (!field_number(values[i], PAYOUT_MAX, &payouts->pays[i], diag))
            return false;
    return true;
}
