/* ninegrid export: a clean copy of the cases, laid out for a judge. */
#include "suite/export.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"

enum { KEY_LAYOUT = FIRST_OWN_KEY, KEY_COMPLETE };

static const struct argp_option option_table[] = {
    {"output", 'o', "DEST", 0, "Write a new or empty folder, or a new .zip", 0},
    {"layout", KEY_LAYOUT, "LAYOUT", 0,
     "flat (the default) for 1.in, 1.out and on, or kattis for a problem package", 0},
    {"complete", KEY_COMPLETE, NULL, 0, "Add generated cases until an audit finds nothing missing",
     0},
    {0},
};

struct exporting {
    struct options options;
    struct report_options report;
    struct export export;
};

static const struct export_layout *layout_named(const struct argp_state *state, const char *name)
{
    for (const struct export_layout *layout = export_layouts; layout->name; layout++)
        if (strcmp(layout->name, name) == 0)
            return layout;
    option_refuse(state, "--layout", name, "flat or kattis");
    return NULL;
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct exporting *exporting = state->input;
    struct export *export = &exporting->export;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &exporting->report;
        return 0;
    case 'o':
        if (!*arg || strcmp(arg, "-") == 0)
            option_refuse(state, "--output", arg, "the name of a folder or a .zip");
        export->destination = arg;
        return 0;
    case KEY_LAYOUT:
        export->layout = layout_named(state, arg);
        return 0;
    case KEY_COMPLETE:
        export->complete = true;
        return 0;
    case ARGP_KEY_END:
        if (!export->destination || exporting->options.argument_count == 0)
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
           "answer, as a judge takes it. The source is not changed, and nothing is overwritten.\v"
           "Exit status: 0 if done, 1 if some case was left out, 2 if the job could not be done.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static void summarise(const struct export *export, const struct export_totals *totals)
{
    const struct sink *sink = export->batch.sink;
    struct buf text = {0};
    if (totals->changed > 0) {
        buf_add_count(&text, totals->changed, "case");
        sink_warn(sink, export->destination,
                  "%s had another answer than the solver's, which the copy has", text.data);
        buf_clear(&text);
    }
    buf_add_count(&text, totals->exported, "case");
    if (export->complete)
        buf_printf(&text, ", %zu of them generated", totals->generated);
    buf_printf(&text, "; left out %zu faulty and ", totals->left_out);
    buf_add_count(&text, totals->duplicates, "duplicate");
    if (totals->exported > 0)
        sink_notice(sink, export->destination, "wrote %s", text.data);
    else
        sink_warn(sink, export->destination, "not written, as every case was left out");
    buf_free(&text);
}

enum exit_status command_export(int argc, char **argv)
{
    struct exporting exporting = {.export.layout = export_layouts};
    options_parse(&exporting.options, TAKES_BATCH, &argp, &exporting, argc, argv);
    exporting.export.batch = options_batch(&exporting.options);
    cleanup_watch_signals();
    struct reports reports = {0};
    struct export_totals totals;
    struct diag diag;
    const bool done = report_options_open(&exporting.report, &export_sheet, &reports, &diag) &&
                      export_run(&exporting.export, &reports, &totals, &diag) &&
                      reports_finish(&reports, &diag);
    reports_close(&reports);
    if (!done)
        return console_fail(&diag);
    summarise(&exporting.export, &totals);
    return totals.left_out > 0 ? EXIT_SOME_FAILED : EXIT_DONE;
}
