#include "support.h"

#include <err.h>
#include <stdlib.h>

const struct table *shipped_table(enum table_kind kind, const char *name)
{
    static struct table *loaded[16];
    size_t i = 0;
    while (loaded[i] && strcmp(loaded[i]->name, name) != 0)
        i++;
    if (loaded[i])
        return loaded[i];
    const char *top = getenv("top_srcdir");
    char *path = xasprintf("%s/tables/%s/%s.yaml", top ? top : ".", table_kind_name(kind), name);
    struct diag diag;
    loaded[i] = table_load(path, name, kind, &diag);
    if (!loaded[i])
        errx(EXIT_FAILURE, "%s: %s", path, diag.text);
    free(path);
    return loaded[i];
}

struct rules rules_with(const char *payouts, const char *glyphs)
{
    const char *const names[TABLE_ANY] = {[TABLE_PAYOUTS] = payouts, [TABLE_GLYPHS] = glyphs};
    struct rules rules = {.toggles = 1};
    for (enum table_kind kind = 0; kind < TABLE_ANY; kind++) {
        rules.named[kind] = names[kind] != NULL;
        rules.tables[kind] =
            shipped_table(kind, names[kind] ? names[kind] : table_default_name(kind));
    }
    return rules;
}

bool solve_bytes(struct span bytes, const struct rules *rules, struct buf *out, struct diag *diag)
{
    struct buf scratch = {0};
    struct reading reading;
    case_read(bytes, rules, &scratch, &reading);
    buf_free(&scratch);
    buf_clear(out);
    if (!reading.puzzle) {
        *diag = reading.diag;
        return false;
    }
    reading.solver->solve(reading.puzzle, out);
    free(reading.puzzle);
    return true;
}
