/* ninegrid advise: the best next move. */
#include "base/message.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "solvers/registry.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <unistd.h>

static const struct argp_option option_table[] = {
    {"format", KEY_FORMAT, "FORMAT", 0, "csv or excel: a row for each move, not a picture", 0},
    OPTION_PAYOUTS,
    OPTION_HELP,
    {0},
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "give a ticket, such as 1../.5./...");
    return options_parse(key, arg, state, state->input);
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "TICKET",
    .doc = "Rate every move on a partly scratched ticket, and mark the best.\v"
           "TICKET is nine cells in reading order, with . or 0 for a hidden one, and one to four "
           "digits showing. Spaces and / are ignored: 1../.5./...",
};

static bool write_move(struct csv *csv, const struct move *move)
{
    struct buf cell = {0};
    csv_add_string(csv, move->kind);
    csv_add_string(csv, move->choice);
    style_add_decimal(&cell, move->numerator, move->denominator, 4);
    csv_add(csv, buf_span(&cell));
    buf_clear(&cell);
    buf_printf(&cell, "%" PRIu64 "/%" PRIu64, move->numerator, move->denominator);
    csv_add(csv, buf_span(&cell));
    csv_add_string(csv, move->best ? "yes" : "no");
    buf_free(&cell);
    return csv_end_row(csv);
}

static bool write_moves(const struct advice *advice, enum csv_format format)
{
    struct csv csv;
    bool ok = csv_open(&csv, NULL, format, "move,choice,value,exact,best");
    for (size_t i = 0; ok && i < advice->count; i++)
        ok = write_move(&csv, &advice->moves[i]);
    ok = ok && csv_flush(&csv) && csv_commit(&csv);
    csv_close(&csv);
    return ok;
}

static bool advise(const struct solver *solver, const struct table *table,
                   const struct options *options)
{
    /* Unquoted spaces split a ticket into several arguments. */
    struct buf position = {0};
    for (size_t i = 0; i < options->argument_count; i++)
        buf_printf(&position, "%s%s", i > 0 ? " " : "", options->arguments[i]);
    struct advice advice = {0};
    struct diag diag;
    bool ok =
        solver->advise(buf_string(&position), table, style_for(STDOUT_FILENO), &advice, &diag);
    if (!ok)
        say("the ticket '%s': %s", excerpt(buf_span(&position)).text, diag.text);
    else if (options->format_chosen)
        ok = write_moves(&advice, options->format);
    else
        print_and_free(&advice.picture);
    buf_free(&advice.picture);
    buf_free(&position);
    return ok;
}

enum exit_status command_advise(int argc, char **argv)
{
    struct options options = {0};
    argp_parse(&argp, argc, argv, 0, NULL, &options);
    const struct solver *const *solver = solvers;
    while (!(*solver)->advise)
        solver++;
    const enum table_kind kind = (*solver)->table_kind;
    const char *name = options.choices.tables[kind];
    struct table *table = catalog_open(name ? name : table_default_name(kind), kind, NULL);
    const bool ok = table && advise(*solver, table, &options);
    table_free(table);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}
