/* Any bytes are refused, or are a table within the limits that cases can be made from. */
#include "fuzz.h"

#include "solvers/solver.h"

static void check_table(const struct table *table, uint64_t index)
{
    for (size_t i = 0; table->type == &payouts_type && i < PAYOUT_SUMS; i++)
        assert(payouts_of(table)->pays[i] <= PAYOUT_MAX);
    assert(table->type != &glyphs_type || glyphs_lights(glyphs_of(table)) <= GLYPH_MAX_LIGHTS);
    const struct rules rules = {.table = table, .table_named = true, .option = 1};
    for (size_t i = 0; solvers[i]; i++)
        if (solvers[i]->table_type == table->type)
            free(solvers[i]->generate(&rules, 1, index));
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct table *table = xcalloc(1, sizeof *table);
    table->name = xstrdup("fuzz");
    table->path = xstrdup("/no such folder/fuzz.yaml");
    table->tree = &disk;
    struct diag diag;
    if (table_parse((struct span){data, size}, solver_table_types(NULL), table, &diag))
        check_table(table, size % 100);
    else
        check_refusal(&diag);
    table_free(table);
    return 0;
}
