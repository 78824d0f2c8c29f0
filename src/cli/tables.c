/* ninegrid tables: listing, showing, converting and comparing tables. */
#include "cases/settings.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "files/path.h"
#include "solvers/solver.h"
#include "tables/catalog.h"
#include "tables/write.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <unistd.h>

enum { KEY_FORMAT = FIRST_OWN_KEY, KEY_COMPARE, KEY_DRAW };

static const struct argp_option option_table[] = {
    {"format", KEY_FORMAT, "FORMAT", 0,
     "Print one TABLE as yaml, csv or markdown; it may be read from any of these, from "
     "tab-separated text, a statement or a case",
     0},
    {"compare", KEY_COMPARE, NULL, 0, "Put two tables side by side", 0},
    {"draw", KEY_DRAW, "NUMBER", 0, "Print a toggle case that shows NUMBER in the glyphs of TABLE",
     0},
    {0},
};

struct tables_command {
    struct options options;
    const struct table_format *format; /* NULL unless a table is to be printed */
    bool compare;
    const char *number; /* to draw, or NULL */
};

static const struct table_format *option_format(const struct argp_state *state, const char *arg)
{
    const struct table_format *format = table_formats;
    while (format->name && strcmp(format->name, arg) != 0)
        format++;
    if (!format->name)
        option_refuse(state, "--format", arg, "yaml, csv or markdown");
    return format;
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct tables_command *command = state->input;
    switch (key) {
    case KEY_FORMAT:
        command->format = option_format(state, arg);
        return 0;
    case KEY_COMPARE:
        command->compare = true;
        return 0;
    case KEY_DRAW:
        command->number = arg;
        return 0;
    case ARGP_KEY_END:
        if ((command->format != NULL) + command->compare + (command->number != NULL) > 1)
            argp_error(state, "choose one of --format, --compare and --draw");
        if ((command->format || command->number) && command->options.argument_count != 1)
            argp_error(state, "%s takes one table", command->format ? "--format" : "--draw");
        if (command->compare && command->options.argument_count != 2)
            argp_error(state, "--compare takes two tables");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "[TABLE...]\n--format FORMAT TABLE\n--compare TABLE TABLE\n--draw NUMBER TABLE",
    .doc = "List the available tables, or check and show each TABLE. A TABLE is a name or a YAML "
           "file.",
};

static void add_escaped(const char *text, struct buf *out)
{
    utf8_add_escaped(out, span_of(text), NEWLINES_ESCAPED);
}

/* Returns the first of the COUNT tables EARLIER in the search with the name and type of TABLE. */
static const struct table *hidden_by(const struct table *table, struct table *const earlier[],
                                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (earlier[i] && earlier[i]->type == table->type &&
            strcmp(earlier[i]->name, table->name) == 0)
            return earlier[i];
    return NULL;
}

static void list_table(const struct table *table, bool hidden, struct style style, struct buf *out)
{
    enum { NAME_WIDTH = 23, KIND_WIDTH = 9 };
    utf8_add_padded(out, table->name, NAME_WIDTH);
    buf_add_char(out, ' ');
    utf8_add_padded(out, table->type->key, KIND_WIDTH);
    add_escaped(table->description, out);
    style_end_line(out);
    struct buf path = {0};
    add_escaped(table->path, &path);
    style_printf(style, TINT_FAINT, out, "    %s%s", buf_string(&path),
                 hidden ? " (hidden by the one above)" : "");
    buf_add_char(out, '\n');
    buf_free(&path);
}

static bool list_tables(struct style style, const struct sink *sink)
{
    struct table_types types = solver_table_types(NULL);
    struct catalog catalog = catalog_list(types);
    struct table **tables = xcalloc(catalog.count, sizeof(struct table *));
    struct buf out = {0};
    struct diag diag;
    bool ok = true;
    for (size_t i = 0; i < catalog.count; i++) {
        const struct catalog_entry *entry = &catalog.entries[i];
        types.wanted = entry->type;
        tables[i] = catalog_load(entry, types, &diag);
        const struct table *first = tables[i] ? hidden_by(tables[i], tables, i) : NULL;
        /* A project's tables/ can be a copy of the shipped one, or belong to another program. */
        const bool in_project = entry->origin == ORIGIN_PROJECT;
        if (tables[i] && !(first && table_equal(first, tables[i])))
            list_table(tables[i], first != NULL, style, &out);
        if (!tables[i] && in_project)
            sink_send(sink, MESSAGE_WARNING, &diag);
        if (!tables[i] && !in_project) {
            console_report(&diag);
            ok = false;
        }
    }
    if (catalog.count == 0) {
        ok = diag_fail(&diag, NOWHERE, "found no tables; the shipped ones are missing from %s",
                       TABLES_DIR);
        console_report(&diag);
    }
    print_and_free(&out);
    for (size_t i = 0; i < catalog.count; i++)
        table_free(tables[i]);
    free(tables);
    catalog_free(&catalog);
    return ok;
}

/* Prints the error itself, and returns NULL, if the table cannot be loaded. */
static struct table *open_table(const char *name, struct table_types types)
{
    struct diag diag;
    struct table *table = catalog_open(name, types, NULL, &diag);
    if (!table)
        console_report(&diag);
    return table;
}

static void add_title(const struct table *table, struct style style, struct buf *out)
{
    struct buf title = {0};
    add_escaped(table->name, &title);
    buf_printf(&title, " (%s)%s", table->type->key, *table->description ? ": " : "");
    add_escaped(table->description, &title);
    style_printf(style, TINT_STRONG, out, "%s", buf_string(&title));
    buf_add_char(out, '\n');
    buf_free(&title);
}

static bool show_table(const char *name, bool first, struct style style)
{
    struct table *table = open_table(name, solver_table_types(NULL));
    if (!table)
        return false;
    struct buf out = {0};
    buf_add_string(&out, first ? "" : "\n");
    add_title(table, style, &out);
    buf_add_char(&out, '\n');
    table->type->show(table, style, &out);
    print_and_free(&out);
    table_free(table);
    return true;
}

/* Unless --encoding was given, the file NAME has the encoding of its folder. */
static bool state_encoding_of(const char *name)
{
    if (decode_stated_encoding())
        return true;
    char *folder = path_folder(name);
    char *encoding = NULL;
    struct diag diag;
    const bool ok = settings_find_encoding(folder, &encoding, &diag);
    if (!ok)
        console_fail(&diag);
    decode_state_encoding(encoding);
    free(encoding);
    free(folder);
    return ok;
}

static bool print_table(const char *name, const struct table_format *format)
{
    if (!state_encoding_of(name))
        return false;
    struct table_types types = solver_table_types(NULL);
    types.converting = true;
    struct table *table = open_table(strcmp(name, "-") == 0 ? "/dev/stdin" : name, types);
    struct buf out = {0};
    const bool ok = table != NULL;
    if (ok)
        format->write(table, &out);
    print_and_free(&out);
    table_free(table);
    return ok;
}

static void add_comparison(const struct table *a, const struct table *b, struct style style,
                           struct buf *out)
{
    add_title(a, style, out);
    add_title(b, style, out);
    buf_add_char(out, '\n');
    if (table_equal(a, b))
        buf_printf(out, "There is no difference: they have the same %s.\n\n", a->type->key);

    a->type->compare(a, b, style, out);
}

static bool compare_tables(char *const names[2], struct style style)
{
    struct table *a = open_table(names[0], solver_table_types(NULL));
    struct table *b = open_table(names[1], solver_table_types(NULL));
    const bool ok = a && b && a->type == b->type;
    struct buf out = {0};
    struct diag diag;
    if (ok) {
        add_comparison(a, b, style, &out);
    } else if (a && b) {
        diag_set(&diag, NOWHERE,
                 "%s is a table of %s and %s one of %s; --compare needs two of the same kind",
                 a->name, a->type->key, b->name, b->type->key);
        console_report(&diag);
    }
    print_and_free(&out);
    table_free(a);
    table_free(b);
    return ok;
}

static bool draw_number(const char *number, const char *name, const struct sink *sink)
{
    const struct solver *const *solver = solvers;
    while (!(*solver)->from_number)
        solver++;
    struct table *table = open_table(name, solver_table_types(*solver));
    if (!table)
        return false;
    struct diag diag;
    struct buf out = {0};
    struct puzzle *puzzle = (*solver)->from_number(span_of(number), table, &diag);
    const bool ok = puzzle != NULL;
    if (ok)
        (*solver)->print(puzzle, FORM_AS_SOLVED, &out);
    else
        console_report(&diag);
    if (ok && puzzle->warned)
        sink_warn(sink, NULL, "%s", puzzle->warning.text);
    print_and_free(&out);
    free(puzzle);
    table_free(table);
    return ok;
}

static bool run(const struct tables_command *command)
{
    const struct options *options = &command->options;
    const struct style style = style_for(STDOUT_FILENO);
    if (command->format)
        return print_table(options->arguments[0], command->format);
    if (command->number)
        return draw_number(command->number, options->arguments[0], &options->console.sink);
    if (command->compare)
        return compare_tables(options->arguments, style);
    bool ok = options->argument_count > 0 || list_tables(style, &options->console.sink);
    for (size_t i = 0; i < options->argument_count; i++)
        ok &= show_table(options->arguments[i], i == 0, style);
    return ok;
}

enum exit_status command_tables(int argc, char **argv)
{
    struct tables_command command = {0};
    options_parse(&command.options, TAKES_ENCODING, &argp, &command, argc, argv);
    return run(&command) ? EXIT_DONE : EXIT_TROUBLE;
}
