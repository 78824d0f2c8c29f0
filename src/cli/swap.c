/* ninegrid swap: moves a folder of cases to other tables, in place. */
#include "suite/swap.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/suggest.h"
#include "files/path.h"
#include "files/transaction.h"
#include "tables/catalog.h"
#include "text/utf8.h"

#include <stdlib.h>

static const struct argp_option option_table[] = {
    {"dry-run", 'n', NULL, 0, "Show what would change, and write nothing", 0},
    {0},
};

struct swap_command {
    struct options options;
    struct report_options report;
    struct swap_job job;
};

static void check_folder(const struct argp_state *state, const struct options *options)
{
    if (options->argument_count != 1)
        argp_error(state, "name one folder of cases");
    const char *path = options->arguments[0];
    if (argument_is_archive(path))
        argp_error(
            state,
            "cannot change the archive '%s'; unpack it, or make a copy with 'ninegrid export'",
            excerpt(span_of(path)).text);
    if (!*path || (path_exists(path) && !path_is_folder(path)))
        argp_error(state, "'%s' is not a folder", excerpt(span_of(path)).text);
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    struct swap_command *command = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &command->report;
        return 0;
    case 'n':
        command->job.dry_run = true;
        return 0;
    case ARGP_KEY_END:
        check_folder(state, &command->options);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "DIR",
    .doc = "Change the tables of the cases in DIR: record the new rules in DIR/ninegrid.yaml and "
           "DIR/ninegrid.lock, "
           "redraw the displays, and rewrite the answers that change. With no rule option, apply "
           "the current settings, which accepts an edit to a table.\vExit status: 0 if done, 1 if "
           "nothing was changed because a case was skipped, 2 if the job could not be done.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static void summarise(const struct swap_job *job, const struct swap_totals *totals)
{
    const struct sink *sink = job->batch.sink;
    const char *folder = job->batch.paths[0];
    const size_t *counts = totals->counts;
    const bool is_written = !job->dry_run && counts[SWAP_SKIPPED] == 0;
    for (size_t i = 0; i < totals->recorded.count; i++)
        sink_notice(sink, folder, "%s '%s' in " SETTINGS_FILE,
                    is_written ? "recorded" : "would record", totals->recorded.items[i]);
    struct buf text = {0};
    if (totals->tables_replaced > 0) {
        buf_add_count(&text, totals->tables_replaced, "different set");
        sink_notice(sink, folder, "%s the cases' own %s: %s",
                    is_written ? "replaced" : "would replace", totals->table_key, text.data);
        buf_clear(&text);
    }
    buf_add_count(&text,
                  counts[SWAP_UNCHANGED] + counts[SWAP_ANSWER] + counts[SWAP_REDRAWN] +
                      counts[SWAP_SKIPPED],
                  "case");
    sink_notice(sink, folder,
                "%s: %zu unchanged, %zu with a new answer, %zu redrawn, %zu skipped%s", text.data,
                counts[SWAP_UNCHANGED], counts[SWAP_ANSWER], counts[SWAP_REDRAWN],
                counts[SWAP_SKIPPED], job->dry_run ? "; nothing was written (--dry-run)" : "");
    buf_free(&text);
}

static void explain_obstacles(const struct options *options, const struct swap_totals *totals)
{
    static const char *const remedies[OBSTACLES] = {
        [OBSTACLE_MALFORMED] = "that cannot be read: fix the file",
        [OBSTACLE_WRONG_ANSWER] = "with a wrong answer: correct it, or replace it with 'ninegrid "
                                  "grade --write-answers=all'",
        [OBSTACLE_CANNOT_REDRAW] = "that cannot be redrawn: change the case, or use other glyphs",
        [OBSTACLE_STATEMENT_TABLE] =
            "in a statement with another table: edit its table and its samples",
        [OBSTACLE_TEXT] =
            "with text that would be lost: remove the text, or edit the file yourself",
        [OBSTACLE_SHARED_ANSWER] = "with a shared answer file: give each case its own",
        [OBSTACLE_OUTSIDE] = "with a file outside the folder: swap the folder that really has "
                             "both the case and its answer",
        [OBSTACLE_OWN_RULES] = "in a subfolder that has its own rules: swap that first",
    };
    struct buf text = {0};
    buf_add_string(&text, "Nothing was changed. Fix the skipped cases, or leave them out with "
                          "--exclude GLOB:\n");
    for (enum obstacle obstacle = OBSTACLE_NONE + 1; obstacle < OBSTACLES; obstacle++) {
        if (totals->obstacles[obstacle] == 0)
            continue;
        buf_add_string(&text, "- ");
        buf_add_count(&text, totals->obstacles[obstacle], "case");
        buf_printf(&text, " %s.\n", remedies[obstacle]);
        for (size_t i = 0; obstacle == OBSTACLE_OWN_RULES && i < totals->own_rules.count; i++)
            suggest_swap(&options->overrides, options, totals->own_rules.items[i], &text);
    }
    if (totals->advice.len > 0) {
        buf_add_string(&text, "The wrong answers may be for other rules");
        utf8_add_escaped(&text, buf_span(&totals->advice), NEWLINES_ESCAPED);
        buf_add_string(&text, ". If so, swap to that table first.\n");
    }
    if (totals->lacks_lock) {
        buf_add_string(&text, "If the folder's table was edited, accept that edit first:\n");
        suggest_swap(&(struct overrides){0}, options, options->arguments[0], &text);
    }
    console_summarise(&options->console, &text);
}

static void report_failure(const struct options *options, const struct swap_job *job,
                           const struct swap_totals *totals, struct diag *diag)
{
    console_report(diag);
    if (totals->package) {
        struct buf command = {0};
        suggest_package(options, totals->package, &command);
        console_summarise(&(struct console){0}, &command);
    }
    const size_t changed = totals->counts[SWAP_ANSWER] + totals->counts[SWAP_REDRAWN];
    if (totals->unfinished) {
        transaction_refuse_unfinished(options->arguments[0], diag);
        console_report(diag);
    } else if (changed > 0 && !job->dry_run) {
        /* Rows may have been printed already, and a closed pipe gets no message of its own. */
        sink_warn(&options->console.sink, options->arguments[0], "the swap was not carried out");
    }
}

/* Under other rules, a suite can need cases that it did not need before. */
static void check_coverage(struct options options)
{
    memset(options.overrides.of, 0, sizeof options.overrides.of);
    struct batch batch = options_batch(&options);
    struct diag ignored;
    batch.sink = NULL;
    struct audit *audit = audit_run(batch, false, &ignored);
    size_t gaps = 0;
    for (size_t i = 0; audit && i < audit->count; i++)
        gaps += audit_gaps(&audit->puzzles[i]);
    struct buf text = {0};
    if (gaps > 0 && suggest_can_export(audit)) {
        buf_printf(&text, "Under these rules the cases do not pass 'ninegrid audit', which lists "
                          "what they lack.\nTo write a complete copy:\n");
        suggest_export(audit, &options, &text);
    }
    console_summarise(&options.console, &text);
    audit_free(audit);
}

enum exit_status command_swap(int argc, char **argv)
{
    struct swap_command command = {0};
    struct options *options = &command.options;
    options_parse(options, TAKES_BATCH & ~(unsigned)TAKES_CASES, &argp, &command, argc, argv);
    command.job.batch = options_batch(options);
    cleanup_watch_signals();

    struct reports reports = {.sink = &options->console.sink};
    reports.order = options->console.verbose ? ROWS_FAILURES_FIRST : ROWS_PASSES_HIDDEN;
    struct swap_totals totals = {0};
    struct diag diag;
    const bool done = report_options_open(&command.report, &swap_sheet, &reports, &diag) &&
                      swap_run(&command.job, &reports, &totals, &diag);
    reports_close(&reports);
    const bool skipped = totals.counts[SWAP_SKIPPED] > 0;
    const bool changed =
        totals.counts[SWAP_ANSWER] + totals.counts[SWAP_REDRAWN] + totals.recorded.count > 0;
    if (done)
        summarise(&command.job, &totals);
    if (!done)
        report_failure(options, &command.job, &totals, &diag);
    else if (skipped)
        explain_obstacles(options, &totals);
    else if (changed && totals.may_have_gaps && !command.job.dry_run && !options->console.quiet)
        check_coverage(*options);
    swap_totals_free(&totals);
    if (!done)
        return EXIT_TROUBLE;
    return skipped ? EXIT_SOME_FAILED : EXIT_DONE;
}
