/* Any bytes are refused, or are a table within the limits that cases can be made from. */
#include "fuzz.h"

#include "solvers/registry.h"

static void check_table(const struct table *table, uint64_t index)
{
    for (size_t i = 0; table->kind == TABLE_PAYOUTS && i < PAYOUT_SUMS; i++)
        assert(table->payouts.pays[i] <= PAYOUT_MAX);
    assert(table->kind == TABLE_PAYOUTS || glyphs_lights(&table->glyphs) <= GLYPH_MAX_LIGHTS);
    struct rules rules = rules_with(NULL, NULL);
    rules.tables[table->kind] = table;
    rules.named[table->kind] = true;
    for (size_t i = 0; solvers[i]; i++)
        if (solvers[i]->table_kind == table->kind)
            free(solvers[i]->generate(&rules, 1, index));
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct table *table = xcalloc(1, sizeof *table);
    struct diag diag;
    if (table_parse((struct span){data, size}, TABLE_ANY, table, &diag))
        check_table(table, size % 100);
    else
        check_refusal(&diag);
    table_free(table);
    return 0;
}
