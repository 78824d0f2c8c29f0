/* ninegrid grade: folders of cases to a CSV report. */
#include "batch/batch.h"
#include "cli/commands.h"
#include "cli/options.h"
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
    struct csv report;
    struct summary summary;
    struct progress progress;
    struct buf cell;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct grading *grading = state->input;
    switch (key) {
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
    .args_doc = "PATH...",
    .doc = "Solve every case in these folders or files, compare it with its answer file, and write "
           "a CSV report.\v"
           "Exit status: 0 if nothing failed, 1 if some case did, 2 if the job could not be done.",
};

/* Adds a cell of LINES joined by spaces. */
static void add_joined(struct grading *grading, struct span lines)
{
    struct buf *cell = &grading->cell;
    buf_clear(cell);
    buf_add(cell, (struct span){lines.data, lines.len > 0 ? lines.len - 1 : 0});
    for (char *end = cell->data; (end = strchr(end, '\n'));)
        *end = ' ';
    csv_add(&grading->report, buf_span(cell));
}

static bool write_row(const struct find *find, struct grade *grade, void *context)
{
    struct grading *grading = context;
    struct csv *report = &grading->report;
    csv_add_string(report, find->file.path);
    csv_add_string(report, grade->solver);
    csv_add_string(report, grade->table);
    csv_add_string(report, status_name(grade->status));
    add_joined(grading, grade->answer);
    add_joined(grading, grade->expected);
    csv_add(report, grade->detail);
    progress_show(&grading->progress, "graded %zu cases, %zu failed",
                  summary_cases(&grading->summary), summary_failures(&grading->summary));
    return csv_end_row(report);
}

static bool grade(struct grading *grading)
{
    const struct options *options = &grading->options;
    if (!csv_open(&grading->report, options->output, options->format,
                  "case,solver,table,status,answer,expected,detail"))
        return false;
    struct batch batch = options_batch(options);
    batch.write = grading->write;
    batch.reports[0] = &grading->report;
    batch.take_row = write_row;
    batch.context = grading;
    grading->progress = progress_start(options->console.quiet, &grading->report);
    const bool ok = batch_run(&batch, &grading->summary);
    progress_end();
    return ok && csv_flush(&grading->report) && csv_commit(&grading->report);
}

enum exit_status command_grade(int argc, char **argv)
{
    struct grading grading = {0};
    options_parse(&grading.options, TAKES_BATCH | TAKES_REPORT, &argp, &grading, argc, argv);
    cleanup_watch_signals();
    const bool done = grade(&grading);
    csv_close(&grading.report);
    if (done && !grading.options.console.quiet)
        summary_print(&grading.summary);
    const bool failed = summary_failures(&grading.summary) > 0;
    summary_free(&grading.summary);
    buf_free(&grading.cell);
    return !done ? EXIT_TROUBLE : failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
