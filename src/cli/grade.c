/* ninegrid grade: folders of cases to a CSV report. */
#include "base/set.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/suggest.h"
#include "files/path.h"
#include "grade/batch.h"
#include "report/graded.h"
#include "report/html/failure.h"
#include "report/summary.h"
#include "suite/swap.h"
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
    struct strings to_swap;  /* the commands that would accept the failures */
    char *last_to_swap;      /* the path that the last is for */
    struct strings outdated; /* the folders whose lock lacks the rules of a written answer */
    struct set outdated_seen;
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

/*
 * The web page shows the faulty lines of a file, which is no longer in memory when its row is
 * written.
 */
static void *keep_malformed_source(const struct found_file *found, const struct case_result *result,
                                   void *context)
{
    (void)context;
    const struct case_fault *fault = &result->fault;
    const char *const encoding = settings_encoding(found->settings);
    struct buf listing = {0};
    if (result->status != STATUS_ERROR || (result->puzzle && fault->at.line == 0))
        return NULL;
    if (fault->in_answer)
        failure_add_source(&listing, "Answer file", result->answer_file, encoding, fault->at);
    else
        failure_add_source(&listing, "Input", result->input, encoding, fault->at);
    return listing.data;
}

/* Returns the settings with the lock that the case FOUND should follow, or NULL. */
static const struct dir_settings *lock_to_follow(const struct options *options,
                                                 const struct found_file *found,
                                                 const struct solver *solver)
{
    const size_t index = solver_index(solver);
    const struct solver_overrides *chosen = &options->overrides.of[index];
    if (chosen->table || chosen->option.chosen)
        return NULL;
    return found->settings->stated[index].lock_from;
}

/* Adds the command that swaps PATH to the summary. */
static void suggest(struct grade_command *command, const char *path)
{
    enum { MAX_COMMANDS = 5 };
    const struct options *options = &command->options;
    struct strings *commands = &command->to_swap;
    if (commands->count == MAX_COMMANDS)
        return;
    if (command->last_to_swap && strcmp(command->last_to_swap, path) == 0)
        return;
    free(command->last_to_swap);
    command->last_to_swap = xstrdup(path);
    char *shown = path_from_here(path);
    struct buf line = {0};
    suggest_swap(&options->overrides, options, shown, &line);
    if (!strings_have(commands, line.data))
        strings_add(commands, line.data);
    buf_free(&line);
    free(shown);
}

static void note_swap(struct grade_command *command, const struct found_file *found,
                      const struct solver *solver)
{
    if (found->file.tree != &disk)
        return;
    const struct dir_settings *locked = lock_to_follow(&command->options, found, solver);
    suggest(command, locked ? locked->folder : command->options.arguments[found->argument]);
}

static void note_written_answer(struct grade_command *command, const struct found_file *found,
                                const struct solver *solver)
{
    const struct dir_settings *locked = lock_to_follow(&command->options, found, solver);
    if (!locked)
        return;
    const struct rules old = settings_old_rules(found->settings, solver);
    if (rules_equal(solver, &old, rules_for(found->settings, solver)))
        return;
    bool added = false;
    set_add(&command->outdated_seen, span_of(locked->real_folder), 0, &added);
    if (added)
        strings_add(&command->outdated, locked->real_folder);
}

/* With its old lock, a copy of the folder would fail on the answers that were just written. */
static void update_lock(struct grade_command *command, char *folder)
{
    const struct sink *sink = &command->options.console.sink;
    char *lock = path_join(folder, LOCK_FILE);
    char *shown = path_from_here(lock);
    if (swap_update_lock(folder, command->options.jobs)) {
        sink_notice(sink, shown, "updated, because the answers now follow other rules");
    } else {
        sink_warn(sink, shown, "not updated to the rules of the new answers; that needs a swap");
        suggest(command, folder);
    }
    free(shown);
    free(lock);
}

static bool write_row(const struct found_file *found, struct case_result *result, void *context,
                      struct diag *diag)
{
    struct grade_command *command = context;
    if (result->needs_swap && status_is_failure(result->status))
        note_swap(command, found, result->solver);
    if (result->wrote_answer)
        note_written_answer(command, found, result->solver);
    const char *const listing = result->inspection ? result->inspection : "";
    const struct case_record record = {
        .path = result->name,
        .solver = result->solver ? result->solver->name : "",
        .table_name = result->table,
        .status = result->status,
        .answer = result->answer,
        .expected = result->expected,
        .detail = result->detail,
        .warned = result->warned,
        .table = result->table_used,
        .puzzle = result->puzzle,
        .listing = span_of(listing),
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
    struct buf text = {0};
    summary_describe(&command->summary, &text);
    console_summarise(&command->options.console, &text);
    if (command->to_swap.count > 0)
        buf_add_string(&text, "If the rules have changed, update the cases with:\n");
    for (size_t i = 0; i < command->to_swap.count; i++)
        buf_add_string(&text, command->to_swap.items[i]);
    console_summarise(&command->options.console, &text);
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
    for (size_t i = 0; i < command.outdated.count; i++)
        update_lock(&command, command.outdated.items[i]);
    if (done)
        summarise(&command);
    strings_free(&command.outdated);
    set_free(&command.outdated_seen);
    strings_free(&command.to_swap);
    free(command.last_to_swap);
    const bool failed = summary_failures(&command.summary) > 0;
    summary_free(&command.summary);
    if (!done)
        return console_fail(&diag);
    return failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
