/* ninegrid swap: moves a folder of cases to other tables, in place. */
#include "suite/swap.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/suggest.h"
#include "files/path.h"
#include "tables/catalog.h"
#include "text/utf8.h"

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
    .doc = "Change the tables of the cases in DIR: record the new rules in DIR/ninegrid.yaml, "
           "redraw the displays, and rewrite the answers that change. With no rule option, apply "
           "the current settings, which accepts an edit to a table.\vExit status: 0 if done, 1 if "
           "at least one case was skipped, 2 if nothing could be changed.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static void summarise(const struct swap_job *job, const struct swap_totals *totals)
{
    const char *folder = job->batch.paths[0];
    const size_t *counts = totals->counts;
    struct buf text = {0};
    for (size_t i = 0; i < totals->recorded.count; i++)
        sink_notice(job->batch.sink, folder, "%s '%s' in " SETTINGS_FILE,
                    job->dry_run ? "would record" : "recorded", totals->recorded.items[i]);
    buf_add_count(&text,
                  counts[SWAP_UNCHANGED] + counts[SWAP_ANSWER] + counts[SWAP_REDRAWN] +
                      counts[SWAP_SKIPPED],
                  "case");
    sink_notice(job->batch.sink, folder,
                "%s: %zu unchanged, %zu with a new answer, %zu redrawn, %zu skipped%s", text.data,
                counts[SWAP_UNCHANGED], counts[SWAP_ANSWER], counts[SWAP_REDRAWN],
                counts[SWAP_SKIPPED], job->dry_run ? "; nothing was written (--dry-run)" : "");
    buf_free(&text);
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
    if (gaps > 0) {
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
    struct swap_totals totals = {0};
    struct diag diag;
    const bool done = report_options_open(&command.report, &swap_sheet, &reports, &diag) &&
                      swap_run(&command.job, &reports, &totals, &diag);
    reports_close(&reports);
    const size_t changed = totals.counts[SWAP_ANSWER] + totals.counts[SWAP_REDRAWN];
    if (done)
        summarise(&command.job, &totals);
    else
        console_report(&diag);
    /* Rows may have been printed already, and a closed pipe gets no message of its own. */
    if (!done && changed > 0 && !command.job.dry_run)
        sink_warn(&options->console.sink, options->arguments[0], "the swap was not carried out");
    if (done && changed + totals.recorded.count > 0 && !command.job.dry_run &&
        !options->console.quiet)
        check_coverage(*options);
    strings_free(&totals.recorded);
    return !done ? EXIT_TROUBLE : totals.counts[SWAP_SKIPPED] > 0 ? EXIT_SOME_FAILED : EXIT_DONE;
}
