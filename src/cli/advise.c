/* ninegrid advise: the best next move. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "grade/usage.h"
#include "solvers/solver.h"
#include "suite/rules.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <unistd.h>

enum { KEY_PAYOUTS = FIRST_OWN_KEY };

static const struct argp_option option_table[] = {
    {"payouts", KEY_PAYOUTS, "TABLE", 0,
     "Payout table: a name or a YAML file (default: as in ninegrid.yaml, or classic)", 0},
    {0},
};

struct advising {
    struct options options;
    struct report_options report_options;
    const char *table;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct advising *advising = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &advising->report_options;
        return 0;
    case KEY_PAYOUTS:
        advising->table = arg;
        return 0;
    case ARGP_KEY_END:
        if (advising->options.argument_count == 0)
            argp_error(state, "give a ticket, such as 1../.5./...");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
    .args_doc = "TICKET",
    .doc = "Rate every move on a partly scratched ticket, and mark the best.\v"
           "TICKET is nine cells in reading order, with . or 0 for a hidden one, and one to four "
           "digits showing. Spaces and / are ignored: 1../.5./...",
};

static const struct column columns[] = {
    {"move", FIT_WHOLE},  {"choice", FIT_WHOLE}, {"value", FIT_WHOLE},
    {"exact", FIT_WHOLE}, {"best", FIT_WHOLE},
};
static const struct sheet sheet = SHEET("moves", columns);

static bool write_move(struct reports *reports, const struct move *move, struct diag *diag)
{
    struct buf value = {0};
    style_add_decimal(&value, move->numerator, move->denominator, 4);
    char exact[48];
    snprintf(exact, sizeof exact, "%" PRIu64 "/%" PRIu64, move->numerator, move->denominator);
    const struct field fields[] = {
        field_string(move->kind),
        field_string(move->choice),
        field_text(buf_span(&value)),
        field_string(exact),
        field_string(move->best ? "yes" : "no"),
    };
    const bool ok = reports_row(reports, &(struct record){&sheet, .fields = fields}, diag);
    buf_free(&value);
    return ok;
}

static bool write_moves(const struct advice *advice, const struct report_format *format,
                        struct diag *diag)
{
    struct reports reports = {0};
    bool ok = reports_add(&reports, format, NULL, &sheet, diag);
    for (size_t i = 0; ok && i < advice->count; i++)
        ok = write_move(&reports, &advice->moves[i], diag);
    ok = ok && reports_finish(&reports, diag);
    reports_close(&reports);
    return ok;
}

static bool advise(const struct solver *solver, const struct table *table,
                   const struct advising *advising, struct diag *diag)
{
    const struct options *options = &advising->options;
    const struct report_format *format = advising->report_options.format;
    /* Unquoted spaces split a ticket into several arguments. */
    struct buf position = {0};
    for (size_t i = 0; i < options->argument_count; i++)
        buf_printf(&position, "%s%s", i > 0 ? " " : "", options->arguments[i]);
    struct advice advice = {0};
    bool ok = solver->advise(buf_string(&position), table, style_for(STDOUT_FILENO), &advice, diag);
    if (!ok)
        diag_prefix(diag, "the ticket '%s': ", excerpt(buf_span(&position)).text);
    else if (format)
        ok = write_moves(&advice, format, diag);
    else
        print_and_free(&advice.picture);
    buf_free(&advice.picture);
    buf_free(&position);
    return ok;
}

enum exit_status command_advise(int argc, char **argv)
{
    const struct solver *solver = solver_named(span_of("lottery"));
    struct advising advising = {0};
    options_parse(&advising.options, 0, &argp, &advising, argc, argv);
    struct diag diag;
    struct overrides *overrides = &advising.options.overrides;
    overrides->of[solver_index(solver)].table = advising.table;
    struct dir_settings *settings = settings_for_new_folder(overrides, "", &diag);
    if (!settings)
        return console_fail(&diag);
    const struct table *table = rules_for(settings, solver)->table;
    const bool ok = advise(solver, table, &advising, &diag);
    if (ok && !advising.table)
        usage_announce(table, &advising.options.console.sink);
    settings_release(settings);
    return ok ? EXIT_DONE : console_fail(&diag);
}
