/* ninegrid tables: listing tables, and showing what one means. */
#include "base/message.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "solvers/registry.h"
#include "tables/catalog.h"

#include <stdlib.h>
#include <unistd.h>

static const struct argp argp = {
    .args_doc = "[TABLE...]",
    .doc =
        "List every table in reach; or check each TABLE, a name or a YAML file, and show what it "
        "means.",
};

static void add_escaped(const char *text, struct buf *out)
{
    utf8_add_escaped(out, span_of(text), NEWLINES_ESCAPED);
}

/* Whether one of the COUNT tables that the search finds first has the name and type of TABLE. */
static bool is_hidden(const struct table *table, struct table *const earlier[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (earlier[i] && earlier[i]->type == table->type &&
            strcmp(earlier[i]->name, table->name) == 0)
            return true;
    return false;
}

static void list_table(const struct table *table, bool hidden, struct style style, struct buf *out)
{
    enum { NAME_WIDTH = 23, KIND_WIDTH = 9 };
    utf8_add_padded(out, table->name, NAME_WIDTH);
    buf_add_char(out, ' ');
    utf8_add_padded(out, table->type->key, KIND_WIDTH);
    add_escaped(table->description, out);
    style_end_line(out);
    struct buf place = {0};
    add_escaped(table->path, &place);
    style_printf(style, TINT_FAINT, out, "    %s%s", buf_string(&place),
                 hidden ? " (hidden by the one above)" : "");
    buf_add_char(out, '\n');
    buf_free(&place);
}

static bool list_tables(struct style style)
{
    struct table_types types = solver_table_types(NULL);
    struct catalog catalog = catalog_list(types);
    struct table **tables = xcalloc(catalog.count, sizeof(struct table *));
    struct buf out = {0};
    bool ok = true;
    for (size_t i = 0; i < catalog.count; i++) {
        const struct catalog_entry *entry = &catalog.entries[i];
        struct diag diag;
        types.wanted = entry->type;
        tables[i] = table_load(entry->path, entry->name, types, &diag);
        if (tables[i])
            list_table(tables[i], is_hidden(tables[i], tables, i), style, &out);
        else
            console_report(&diag);
        ok &= tables[i] != NULL;
    }
    if (catalog.count == 0)
        say("found no tables; the shipped ones are missing from %s", TABLES_DIR);
    ok &= catalog.count > 0;
    print_and_free(&out);
    for (size_t i = 0; i < catalog.count; i++)
        table_free(tables[i]);
    free(tables);
    catalog_free(&catalog);
    return ok;
}

static bool show_table(const char *name, bool first, struct style style)
{
    struct diag diag;
    struct table *table = catalog_open(name, solver_table_types(NULL), NULL, &diag);
    if (!table) {
        console_report(&diag);
        return false;
    }
    struct buf title = {0};
    struct buf out = {0};
    add_escaped(table->name, &title);
    buf_printf(&title, " (%s)%s", table->type->key, *table->description ? ": " : "");
    add_escaped(table->description, &title);
    buf_add_string(&out, first ? "" : "\n");
    style_printf(style, TINT_STRONG, &out, "%s", buf_string(&title));
    buf_add_string(&out, "\n\n");
    table->type->show(table, style, &out);
    print_and_free(&out);
    buf_free(&title);
    table_free(table);
    return true;
}

enum exit_status command_tables(int argc, char **argv)
{
    struct options options;
    options_parse(&options, 0, &argp, NULL, argc, argv);
    const struct style style = style_for(STDOUT_FILENO);
    bool ok = options.argument_count > 0 || list_tables(style);
    for (size_t i = 0; i < options.argument_count; i++)
        ok &= show_table(options.arguments[i], i == 0, style);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}
