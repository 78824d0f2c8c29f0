/* ninegrid grade: folders of cases to a CSV report. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/suggest.h"
#include "files/path.h"
#include "grade/batch.h"
#include "report/graded.h"
#include "report/html/failure.h"
#include "report/summary.h"
#include "tables/catalog.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { KEY_WRITE_ANSWERS = FIRST_OWN_KEY, KEY_REQUIRE_ANSWERS };

static const struct argp_option option_table[] = {
    {"write-answers", KEY_WRITE_ANSWERS, "all", OPTION_ARG_OPTIONAL,
     "Create the missing answer files; with =all, also replace those that differ", 0},
    {"require-answers", KEY_REQUIRE_ANSWERS, NULL, 0, "Make a case with no answer an error", 0},
    {0},
};

struct grade_command {
    struct options options;
    struct grading_mode mode;
    struct report_options report_options;
    struct reports reports;
    struct summary summary;
    size_t unreadable;      /* cases that a named table has made unreadable */
    struct strings to_swap; /* the commands that would accept the failures */
    size_t last_to_swap;    /* the number, from 1, of the argument that the last is for */
};

static void check_paths(const struct argp_state *state, const struct grade_command *command)
{
    const struct options *options = &command->options;
    if (options->argument_count == 0)
        argp_error(state, "name a folder, a file or an archive to grade");
    for (size_t i = 0; command->mode.write == WRITE_MISSING && i < options->argument_count; i++)
        if (strcmp(options->arguments[i], "all") == 0 && !path_exists("all"))
            argp_error(state, "there is no folder 'all'; to replace every answer, write "
                              "--write-answers=all, with the =");
    for (size_t i = 0; command->mode.write != WRITE_NONE && i < options->argument_count; i++)
        if (argument_is_archive(options->arguments[i]))
            argp_error(state,
                       "--write-answers cannot write into the archive '%s'; unpack it, or make a "
                       "copy with 'ninegrid export'",
                       excerpt(span_of(options->arguments[i])).text);
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct grade_command *command = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &command->report_options;
        return 0;
    case KEY_WRITE_ANSWERS:
        if (arg && strcmp(arg, "all") != 0)
            option_refuse(state, "--write-answers", arg, "all, or nothing");
        command->mode.write = arg ? WRITE_ALL : WRITE_MISSING;
        return 0;
    case KEY_REQUIRE_ANSWERS:
        command->mode.require_answers = true;
        return 0;
    case ARGP_KEY_END:
        check_paths(state, command);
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
           "and write a CSV report.\vExit status: 0 if no case failed, 1 if at least one failed or "
           "was malformed, 2 if the job could not be done.",
};

/* Returns NULL if there is no PUZZLE, or if the case contains its own table. */
static const struct table *table_used(const struct found_file *found, const struct puzzle *puzzle)
{
    if (!puzzle)
        return NULL;
    const struct rules *rules = rules_for(found->settings, puzzle->solver);
    if (rules->table->name == puzzle->table)
        return rules->table;
    struct diag ignored;
    return puzzle->contains_table
               ? NULL
               : rules->find_table(puzzle->table, puzzle->solver->table_type, &ignored);
}

/*
 * The web page shows the faulty lines of a file, which is no longer in memory when its row is
 * written.
 */
static void *keep_malformed_source(const struct found_file *found, const struct case_result *result,
                                   void *context)
{
    (void)found, (void)context;
    const struct case_fault *fault = &result->fault;
    struct buf listing = {0};
    if (result->status == STATUS_ERROR && (!result->puzzle || fault->at.line > 0))
        failure_add_source(&listing, fault->in_answer ? "Answer file" : "Input",
                           fault->in_answer ? result->answer_file : result->input, fault->at);
    return listing.data;
}

static void note_swap(struct grade_command *command, const struct found_file *found)
{
    enum { MAX_COMMANDS = 5 };
    const struct options *options = &command->options;
    struct strings *commands = &command->to_swap;
    if (found->file.tree != &disk || commands->count == MAX_COMMANDS ||
        found->argument + 1 == command->last_to_swap)
        return;
    command->last_to_swap = found->argument + 1;
    /* Answers that were just written fit no rules, and only a swap with no option replaces them. */
    struct buf line = {0};
    suggest_swap(command->mode.write == WRITE_ALL ? &(struct overrides){0} : &options->overrides,
                 options, options->arguments[found->argument], &line);
    if (commands->count == 0 || strcmp(commands->items[commands->count - 1], line.data) != 0)
        strings_add(commands, line.data);
    buf_free(&line);
}

static bool write_row(const struct found_file *found, struct case_result *result, void *context,
                      struct diag *diag)
{
    struct grade_command *command = context;
    command->unreadable += result->needs_redraw;
    if (result->needs_redraw || (result->needs_swap && status_is_failure(result->status)))
        note_swap(command, found);
    const struct case_record record = {
        .path = result->name,
        .solver = result->solver,
        .table_name = result->table,
        .status = result->status,
        .answer = result->answer,
        .expected = result->expected,
        .detail = result->detail,
        .warned = result->warned,
        .table = table_used(found, result->puzzle),
        .puzzle = result->puzzle,
        .listing = span_of(result->inspection ? result->inspection : ""),
        .wrote_answer = result->wrote_answer,
        .fault = result->fault,
    };
    return report_case(&command->reports, &record, diag);
}

static bool grade(struct grade_command *command, struct diag *diag)
{
    struct reports *reports = &command->reports;
    if (!report_options_open(&command->report_options, &cases_sheet, reports, diag))
        return false;
    command->summary.name_none = reports_show_a_table(reports);
    struct batch batch = options_batch(&command->options);
    batch.mode = command->mode;
    batch.outputs = &reports->outputs;
    batch.keep_puzzles = command->report_options.html != NULL;
    batch.inspect = batch.keep_puzzles ? keep_malformed_source : NULL;
    batch.release = free;
    batch.take_row = write_row;
    batch.context = command;
    return batch_run(&batch, &command->summary, diag) && reports_finish(reports, diag);
}

static void summarise(const struct grade_command *command)
{
    const bool overwrote = command->mode.write == WRITE_ALL && command->unreadable > 0;
    struct buf text = {0};
    summary_describe(&command->summary, &text);
    console_summarise(&command->options.console, &text);
    if (overwrote) {
        buf_add_string(&text, "warning: the new glyphs turn ");
        buf_add_count(&text, command->unreadable, "readable display");
        buf_add_string(&text,
                       " into Invalid. To redraw the displays, name the glyphs in " SETTINGS_FILE
                       " and run:\n");
    } else if (command->to_swap.count > 0) {
        buf_add_string(&text, "If the rules have changed, update the cases with:\n");
    }
    for (size_t i = 0; i < command->to_swap.count; i++)
        buf_add_string(&text, command->to_swap.items[i]);
    console_summarise(overwrote ? &(struct console){0} : &command->options.console, &text);
}

enum exit_status command_grade(int argc, char **argv)
{
    struct grade_command command = {
        .report_options.page = &grade_page_format,
        .reports = {.sink = &command.options.console.sink,
                    .sheets = (const struct sheet *const[]){&cases_sheet, NULL},
                    .summary = &command.summary},
    };
    options_parse(&command.options, TAKES_BATCH, &argp, &command, argc, argv);
    command.reports.subjects = command.options.arguments;
    command.reports.subject_count = command.options.argument_count;
    command.summary.name_all = command.options.console.verbose;
    command.reports.order =
        command.options.console.verbose ? ROWS_FAILURES_FIRST : ROWS_PASSES_FOLDED;
    cleanup_watch_signals();
    struct diag diag;
    const bool done = grade(&command, &diag);
    reports_close(&command.reports);
    if (done)
        summarise(&command);
    strings_free(&command.to_swap);
    const bool failed = summary_failures(&command.summary) > 0;
    summary_free(&command.summary);
    return !done ? console_fail(&diag) : failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
