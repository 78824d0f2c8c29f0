/* ninegrid grade: folders of cases to a CSV report. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "grade/batch.h"
#include "report/graded.h"
#include "report/progress.h"
#include "text/utf8.h"

#include <sys/param.h>

enum { KEY_WRITE_ANSWERS = FIRST_OWN_KEY, KEY_REQUIRE_ANSWERS };

static const struct argp_option option_table[] = {
    {"write-answers", KEY_WRITE_ANSWERS, "all", OPTION_ARG_OPTIONAL,
     "Create the missing answer files; with =all, also replace those that differ", 0},
    {"require-answers", KEY_REQUIRE_ANSWERS, NULL, 0, "Make a case with no answer an error", 0},
    {0},
};

struct grading {
    struct options options;
    struct grading_mode mode;
    struct report_options report_options;
    struct reports reports;
    struct summary summary;
    struct progress progress;
};

static void check_paths(const struct argp_state *state, const struct grading *grading)
{
    const struct options *options = &grading->options;
    if (options->argument_count == 0)
        argp_error(state, "name a folder, a file or an archive to grade");
    for (size_t i = 0; grading->mode.write != WRITE_NONE && i < options->argument_count; i++)
        if (argument_is_archive(options->arguments[i]))
            argp_error(state,
                       "--write-answers cannot write into the archive '%s'; unpack it, or make a "
                       "copy with 'ninegrid export'",
                       excerpt(span_of(options->arguments[i])).text);
}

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
        grading->mode.write = arg ? WRITE_ALL : WRITE_MISSING;
        return 0;
    case KEY_REQUIRE_ANSWERS:
        grading->mode.require_answers = true;
        return 0;
    case ARGP_KEY_END:
        check_paths(state, grading);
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
    .doc = "Solve every case in these folders, files or archives, compare it with its answer file, "
           "and write a CSV report.\v"
           "Exit status: 0 if nothing failed, 1 if some case did, 2 if the job could not be done.",
};

/* NULL if PUZZLE is, or if the case brings its own. */
static const struct table *table_used(const struct found_file *find, const struct puzzle *puzzle)
{
    const struct table *table = puzzle ? rules_for(find->settings, puzzle->solver)->table : NULL;
    return table && table->name == puzzle->table ? table : NULL;
}

/* A page shows the start of a case that cannot be read. */
static void note_source(const struct found_file *find, const struct case_result *grade,
                        struct buf *notes, void *context)
{
    enum { SHOWN = 4096 };
    (void)find, (void)context;
    if (!grade->puzzle)
        buf_add(notes, (struct span){grade->input.data, MIN(grade->input.len, SHOWN)});
}

static bool write_row(const struct found_file *find, struct case_result *grade, void *context,
                      struct diag *diag)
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
        .source = grade->notes,
        .fault = grade->fault,
    };
    progress_show(&grading->progress, "graded %zu cases, %zu failed",
                  summary_cases(&grading->summary), summary_failures(&grading->summary));
    return report_case(&grading->reports, &record, diag);
}

static bool grade(struct grading *grading, struct diag *diag)
{
    struct reports *reports = &grading->reports;
    if (!report_options_open(&grading->report_options, &cases_sheet, reports, diag))
        return false;
    struct batch batch = options_batch(&grading->options);
    batch.mode = grading->mode;
    batch.outputs = &reports->outputs;
    batch.keep_puzzles = grading->report_options.html != NULL;
    batch.inspect = batch.keep_puzzles ? note_source : NULL;
    batch.take_row = write_row;
    batch.context = grading;
    grading->progress = progress_start(reports->sink);
    const bool ok = batch_run(&batch, &grading->summary, diag);
    progress_end(reports->sink);
    return ok && reports_finish(reports, diag);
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
    struct diag diag;
    const bool done = grade(&grading, &diag);
    reports_close(&grading.reports);
    struct buf text = {0};
    if (done)
        summary_describe(&grading.summary, &text);
    console_summarise(&grading.options.console, &text);
    const bool failed = summary_failures(&grading.summary) > 0;
    summary_free(&grading.summary);
    return !done ? console_fail(&diag) : failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
