/* Any text is refused, or is a table that goes to YAML, CSV and Markdown and comes back the same.
 */
#include "fuzz.h"

#include "solvers/solver.h"
#include "tables/convert.h"
#include "tables/write.h"

static void check_round_trips(const struct table *table, const struct table_types *types)
{
    for (const struct table_format *format = table_formats; format->name; format++) {
        struct buf text = {0};
        struct diag diag;
        struct table *back = xcalloc(1, sizeof *back);
        format->write(table, &text);
        const bool read = strcmp(format->name, "yaml") == 0
                              ? table_parse(buf_span(&text), *types, back, &diag)
                              : convert_table(buf_span(&text), types, back, &diag);
        assert(read && table_equal(table, back));
        table_free(back);
        buf_free(&text);
    }
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    const struct table_types types = solver_table_types(NULL);
    struct table *table = xcalloc(1, sizeof *table);
    struct diag diag;
    if (convert_table((struct span){data, size}, &types, table, &diag))
        check_round_trips(table, &types);
    else
        assert(diag.text[0] != '\0');
    table_free(table);
    return 0;
}
