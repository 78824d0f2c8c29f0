/* ninegrid grade: folders of cases to a CSV report. */
#include "batch/batch.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "report/graded.h"
#include "report/progress.h"

enum { KEY_WRITE_ANSWERS = FIRST_OWN_KEY };

static const struct argp_option option_table[] = {
    {"write-answers", KEY_WRITE_ANSWERS, "all", OPTION_ARG_OPTIONAL,
     "Create the missing answer files; with =all, also replace those that differ", 0},
    {0},
};

struct grading {
    struct options options;
    enum write_answers write;
    struct report_options report_options;
    struct reports reports;
    struct summary summary;
    struct progress progress;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct grading *grading = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &grading->report_options;
        return 0;
    case KEY_WRITE_ANSWERS:
        if (arg && strcmp(arg, "all") != 0)
            option_refuse(state, "--write-answers", arg, "all, or nothing");
        grading->write = arg ? WRITE_ALL : WRITE_MISSING;
        return 0;
    case ARGP_KEY_END:
        if (grading->options.argument_count == 0)
            argp_error(state, "name a folder or a file to grade");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &reports_argp}, {0}},
    .args_doc = "PATH...",
    .doc = "Solve every case in these folders or files, compare it with its answer file, and write "
           "a CSV report.\v"
           "Exit status: 0 if nothing failed, 1 if some case did, 2 if the job could not be done.",
};

static bool fail(const struct diag *diag)
{
    console_report(diag);
    return false;
}

/* NULL if PUZZLE is, or if the case brings its own. */
static const struct table *table_used(const struct find *find, const struct puzzle *puzzle)
{
    const struct table *table =
        puzzle ? rules_for(&find->settings->rulebook, puzzle->solver)->table : NULL;
    return table && table->name == puzzle->table ? table : NULL;
}

static bool write_row(const struct find *find, struct grade *grade, void *context)
{
    struct grading *grading = context;
    const struct case_record record = {
        .path = find->file.path,
        .solver = grade->solver,
        .table_name = grade->table,
        .status = grade->status,
        .answer = grade->answer,
        .expected = grade->expected,
        .detail = grade->detail,
        .warned = grade->warned,
        .table = table_used(find, grade->puzzle),
        .puzzle = grade->puzzle,
    };
    progress_show(&grading->progress, "graded %zu cases, %zu failed",
                  summary_cases(&grading->summary), summary_failures(&grading->summary));
    struct diag diag;
    return report_case(&grading->reports, &record, &diag) || fail(&diag);
}

static bool grade(struct grading *grading)
{
    struct reports *reports = &grading->reports;
    struct diag diag;
    if (!report_options_open(&grading->report_options, &cases_sheet, reports, &diag))
        return fail(&diag);
    struct batch batch = options_batch(&grading->options);
    batch.write = grading->write;
    batch.reports = reports;
    batch.keep_puzzles = grading->report_options.html != NULL;
    batch.take_row = write_row;
    batch.context = grading;
    grading->progress = progress_start(reports->sink);
    const bool ok = batch_run(&batch, &grading->summary);
    progress_end(reports->sink);
    return ok && (reports_finish(reports, &diag) || fail(&diag));
}

enum exit_status command_grade(int argc, char **argv)
{
    struct grading grading = {
        .report_options.page = &grade_page_format,
        .reports = {.sink = &grading.options.console.sink,
                    .sheets = (const struct sheet *const[]){&cases_sheet, NULL},
                    .summary = &grading.summary},
    };
    options_parse(&grading.options, TAKES_BATCH, &argp, &grading, argc, argv);
    grading.reports.subjects = grading.options.arguments;
    grading.reports.subject_count = grading.options.argument_count;
    grading.summary.name_all = grading.options.console.verbose;
    cleanup_watch_signals();
    const bool done = grade(&grading);
    reports_close(&grading.reports);
    struct buf text = {0};
    if (done)
        summary_describe(&grading.summary, &text);
    console_summarise(&grading.options.console, &text);
    const bool failed = summary_failures(&grading.summary) > 0;
    summary_free(&grading.summary);
    return !done ? EXIT_TROUBLE : failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
