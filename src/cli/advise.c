/* ninegrid advise: the best next move. */
#include "base/message.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "solvers/registry.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <unistd.h>

enum { KEY_FORMAT = FIRST_OWN_KEY, KEY_PAYOUTS };

static const struct argp_option option_table[] = {
    {"format", KEY_FORMAT, "FORMAT", 0, "csv or excel: a row for each move, not a picture", 0},
    {"payouts", KEY_PAYOUTS, "TABLE", 0, "Payout table: a name or a YAML file (default: classic)",
     0},
    {0},
};

struct advising {
    struct options options;
    const char *table;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct advising *advising = state->input;
    struct options *options = &advising->options;
    switch (key) {
    case KEY_FORMAT:
        if (strcmp(arg, "csv") != 0 && strcmp(arg, "excel") != 0)
            option_refuse(state, "--format", arg, "csv or excel");
        options->format = strcmp(arg, "excel") == 0 ? CSV_EXCEL : CSV_PLAIN;
        options->format_chosen = true;
        return 0;
    case KEY_PAYOUTS:
        advising->table = arg;
        return 0;
    case ARGP_KEY_END:
        if (options->argument_count == 0)
            argp_error(state, "give a ticket, such as 1../.5./...");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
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
    const struct solver *solver = solver_named(span_of("lottery"));
    struct advising advising = {.table = solver->table_type->default_name};
    options_parse(&advising.options, 0, &argp, &advising, argc, argv);
    struct diag diag;
    struct table *table = catalog_open(advising.table, solver_table_types(solver), NULL, &diag);
    if (!table)
        return console_fail(&diag);
    const bool ok = advise(solver, table, &advising.options);
    table_free(table);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}
