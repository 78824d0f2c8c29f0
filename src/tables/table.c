#include "tables/table.h"

#include "files/file.h"
#include "tables/fields.h"

#include <stdlib.h>

enum { KEY_FORMAT = TABLE_ANY, KEY_DESCRIPTION, KEYS };

static const char *const keys[KEYS] = {
    [TABLE_PAYOUTS] = "payouts",
    [TABLE_GLYPHS] = "glyphs",
    [KEY_FORMAT] = "format",
    [KEY_DESCRIPTION] = "description",
};

const char *table_kind_name(enum table_kind kind)
{
    return keys[kind];
}

const char *table_default_name(enum table_kind kind)
{
    return kind == TABLE_PAYOUTS ? "classic" : "codevita";
}

static bool read_table(const struct node *root, enum table_kind wanted, struct table *table,
                       struct diag *diag)
{
    const struct node *values[KEYS];
    if (!fields_check_format(root, diag) || !fields_read(root, keys, KEYS, values, diag))
        return false;
    table->kind = values[TABLE_PAYOUTS] ? TABLE_PAYOUTS : TABLE_GLYPHS;
    const struct node *body = values[table->kind];
    if (!body)
        return diag_fail(diag, root->at, "found %s, wanted a 'payouts' or a 'glyphs' key",
                         root->count == 0 ? "an empty file" : "no table");
    if (values[TABLE_PAYOUTS] && values[TABLE_GLYPHS])
        return diag_fail(diag, field_key(values[TABLE_GLYPHS])->at,
                         "found both payouts and glyphs, wanted one table to a file");
    if (wanted != TABLE_ANY && wanted != table->kind)
        return diag_fail(diag, field_key(body)->at, "found a table of %s, wanted one of %s",
                         keys[table->kind], keys[wanted]);
    const struct node *description = values[KEY_DESCRIPTION];
    if (description && description->kind != NODE_SCALAR)
        return node_fail(description, "a line of text", diag);
    const struct span text = span_trim_end(span_of(description ? description->text : ""), "\n");
    table->description = xstrndup(text.data, text.len);
    return table->kind == TABLE_PAYOUTS ? payouts_read(body, &table->payouts, diag)
                                        : glyphs_read(body, &table->glyphs, diag);
}

bool table_parse(struct span bytes, enum table_kind wanted, struct table *table, struct diag *diag)
{
    struct node root;
    const bool ok = yaml_parse(bytes, &root, diag) && read_table(&root, wanted, table, diag);
    node_free(&root);
    return ok;
}

struct table *table_load(const char *path, const char *name, enum table_kind wanted,
                         struct diag *diag)
{
    struct table *table = xcalloc(1, sizeof *table);
    table->name = xstrdup(name);
    table->path = xstrdup(path);
    if (file_read(path, YAML_MAX_MIB, &table->source, diag) &&
        table_parse(buf_span(&table->source), wanted, table, diag))
        return table;
    table_free(table);
    return NULL;
}

void table_free(struct table *table)
{
    if (!table)
        return;
    free(table->name);
    free(table->path);
    free(table->description);
    buf_free(&table->source);
    free(table);
}
