#include "solvers/lottery/payouts.h"

#include "tables/cells.h"
#include "tables/fields.h"

#include <inttypes.h>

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

static void write_payouts(const void *values, struct buf *out)
{
    buf_add_string(out, "# sum: payout. Every sum from 6 to 24 appears once.\npayouts:\n");
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++)
        buf_printf(out, "  %u: %" PRIu64 "\n", sum, payouts_for_sum(values, sum));
}

static void tabulate_payouts(const void *values, struct node *rows)
{
    cells_add_row(rows);
    cells_printf(rows, "sum");
    cells_printf(rows, "pays");
    for (unsigned sum = PAYOUT_MIN_SUM; sum <= PAYOUT_MAX_SUM; sum++) {
        cells_add_row(rows);
        cells_printf(rows, "%u", sum);
        cells_printf(rows, "%" PRIu64, payouts_for_sum(values, sum));
    }
}

const struct table_type payouts_type = {
    .key = "payouts",
    .default_name = "classic",
    .help = "Payout table: a name or a YAML file (default: classic)",
    .size = sizeof(struct payouts),
    .read = read_payouts,
    .show = payouts_show,
    .compare = payouts_compare,
    .write = write_payouts,
    .tabulate = tabulate_payouts,
    .other_forms = "sums and payouts as CSV, tab-separated text or Markdown",
    .recognise = payouts_recognise,
    .convert = payouts_convert,
};
