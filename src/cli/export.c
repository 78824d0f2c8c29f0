/* ninegrid export: a clean copy of the cases, laid out for a judge. */
#include "suite/export.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"

enum { KEY_LAYOUT = FIRST_OWN_KEY, KEY_COMPLETE, KEY_REPLACE_ANSWERS };

static const struct argp_option option_table[] = {
    {"output", 'o', "DEST", 0, "Write a new or empty folder, or a new .zip", 0},
    {"layout", KEY_LAYOUT, "LAYOUT", 0,
     "flat (the default) for 1.in, 1.out and so on, or kattis for a problem package", 0},
    {"complete", KEY_COMPLETE, NULL, 0, "Add generated cases until an audit finds nothing missing",
     0},
    {"replace-answers", KEY_REPLACE_ANSWERS, NULL, 0,
     "Write the solver's answer in place of one that is wrong", 0},
    {0},
};

struct export_command {
    struct options options;
    struct report_options report;
    struct export_job job;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct export_command *command = state->input;
    struct export_job *job = &command->job;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &command->report;
        return 0;
    case 'o':
        if (!*arg || strcmp(arg, "-") == 0)
            option_refuse(state, "--output", arg, "the name of a folder or a .zip");
        job->destination = arg;
        return 0;
    case KEY_LAYOUT:
        if (strcmp(arg, "flat") != 0 && strcmp(arg, "kattis") != 0)
            option_refuse(state, "--layout", arg, "flat or kattis");
        job->layout = strcmp(arg, "flat") == 0 ? EXPORT_FLAT : EXPORT_KATTIS;
        return 0;
    case KEY_COMPLETE:
        job->complete = true;
        return 0;
    case KEY_REPLACE_ANSWERS:
        job->replace_answers = true;
        return 0;
    case ARGP_KEY_END:
        if (!job->destination || command->options.argument_count == 0)
            argp_error(state, "name a destination with -o, and then the cases to export");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "-o DEST PATH...",
    .doc = "Copy each distinct case to DEST in the statement's exact form, with the solver's "
           "answer, laid out for an online judge. The source is not changed, and nothing is "
           "overwritten.\vExit status: 0 if done, 1 if at least one case was left out or has a "
           "wrong answer, 2 if the "
           "job could not be done.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static void report_wrong_answers(const struct export_job *job, const struct export_totals *totals)
{
    struct buf count = {0};
    struct diag diag;
    buf_add_count(&count, totals->wrong, "answer");
    diag_set(&diag, NOWHERE,
             "not written, because %s %s wrong%s. Give the options for the rules that the answers "
             "were made with, "
             "or write the solver's answers with --replace-answers",
             count.data, totals->wrong == 1 ? "is" : "are", buf_string(&totals->advice));
    diag_set_file(&diag, job->destination);
    console_report(&diag);
    buf_free(&count);
}

static void summarise(const struct export_job *job, const struct export_totals *totals)
{
    const struct sink *sink = job->batch.sink;
    struct buf text = {0};
    if (totals->changed > 0) {
        buf_add_count(&text, totals->changed, "expected answer");
        sink_notice(sink, job->destination,
                    "replaced %s with the solver's under the rules of the copy", text.data);
        buf_clear(&text);
    }
    buf_add_count(&text, totals->exported, "case");
    if (job->complete || totals->generated > 0)
        buf_printf(&text, ", %zu of them generated", totals->generated);
    buf_printf(&text, "; left out %zu faulty and ", totals->left_out);
    buf_add_count(&text, totals->duplicates, "duplicate");
    if (totals->exported > 0)
        sink_notice(sink, job->destination, "wrote %s", text.data);
    else
        sink_warn(sink, job->destination, "not written, because every case was left out");
    buf_free(&text);
}

enum exit_status command_export(int argc, char **argv)
{
    struct export_command command = {.job.layout = EXPORT_FLAT};
    options_parse(&command.options, TAKES_BATCH, &argp, &command, argc, argv);
    command.job.batch = options_batch(&command.options);
    cleanup_watch_signals();
    struct reports reports = {0};
    struct export_totals totals = {0};
    struct diag diag;
    const bool done = report_options_open(&command.report, &export_sheet, &reports, &diag) &&
                      export_run(&command.job, &reports, &totals, &diag) &&
                      reports_finish(&reports, &diag);
    reports_close(&reports);
    const bool refused = totals.wrong > 0 && !command.job.replace_answers;
    if (done && refused)
        report_wrong_answers(&command.job, &totals);
    else if (done)
        summarise(&command.job, &totals);
    buf_free(&totals.advice);
    if (!done)
        return console_fail(&diag);
    return refused || totals.left_out > 0 ? EXIT_SOME_FAILED : EXIT_DONE;
}
