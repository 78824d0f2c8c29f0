#include "solvers/lottery/payouts.h"

#include "tables/fields.h"

static bool read_payouts(const struct node *map, void *table_values, struct diag *diag)
{
    struct payouts *payouts = table_values;
    const struct node *values[PAYOUT_SUMS];
    if (!fields_read_numbered(map, "sum", PAYOUT_MIN_SUM, PAYOUT_MAX_SUM, values, diag))
        return false;
    for (size_t i = 0; i < PAYOUT_SUMS; i++)
        if (!field_number(values[i], PAYOUT_MAX, &payouts->pays[i], diag))
            return false;
    return true;
}

const struct table_type payouts_type = {
    .key = "payouts",
    .default_name = "classic",
    .help = "Payout table: a name or a YAML file (default: classic)",
    .size = sizeof(struct payouts),
    .read = read_payouts,
    .show = payouts_show,
};
