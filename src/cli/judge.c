/* ninegrid judge: people's programs to verdicts and marks. */
#include "base/message.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/running.h"
#include "judge/build.h"

#include <stdlib.h>

enum {
    KEY_GRADEBOOK = FIRST_OWN_KEY,
    KEY_POINTS,
    KEY_SHARD,
};

static const struct argp_option option_table[] = {
    {"program", 'p', "PATH", 0, "A program, or a folder of them; may be repeated", 0},
    {"gradebook", KEY_GRADEBOOK, "FILE", 0, "Also write a row for each program to FILE", 0},
    {"points", KEY_POINTS, "N", 0, "The score for passing every case (default: 100)", 0},
    {"shard", KEY_SHARD, "K/N", 0, "Judge only the K-th of N shares of the authors", 0},
    {0},
};

struct judging {
    struct options options;
    struct report_options report_options;
    struct strings program_paths;
    const char *gradebook_path;
    uint64_t shard; /* from 1 */
    uint64_t shards;

    struct reports reports;
    struct running running;
    struct programs programs;
    struct testsets testsets;
    struct gradebook book;
};

static void parse_shard(const struct argp_state *state, const char *arg, struct judging *judging)
{
    struct span rest = span_of(arg);
    struct span first;
    if (!span_split(&rest, '/', &first) || !span_to_number(rest, UINT32_MAX, &judging->shards) ||
        !span_to_number(first, judging->shards, &judging->shard) || judging->shard == 0)
        option_refuse(state, "--shard", arg, "K/N with K from 1 to N, such as 2/8");
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct judging *judging = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &judging->running;
        state->child_inputs[1] = &judging->report_options;
        return 0;
    case 'p':
        strings_add(&judging->program_paths, arg);
        return 0;
    case KEY_GRADEBOOK:
        judging->gradebook_path = arg;
        return 0;
    case KEY_POINTS:
        judging->book.points = option_decimal(state, "--points", arg, 2, 1000000);
        return 0;
    case KEY_SHARD:
        parse_shard(state, arg, judging);
        return 0;
    case ARGP_KEY_END:
        if (judging->program_paths.count == 0 || judging->options.argument_count == 0)
            argp_error(state, "name the programs with -p, and then the cases");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &running_argp}, {.argp = &output_argp}, {0}},
    .args_doc = "-p PROGRAM PATH...",
    .doc =
        "Run people's programs, in a sandbox, on the cases in these folders or files, and write "
        "a CSV report of the verdicts. The limits default to the statement's.\v"
        "Exit status: 0 if every program was accepted, 1 if not, 2 if the job could not be done.",
};

static bool fail(const struct diag *diag)
{
    console_report(diag);
    return false;
}

static bool open_reports(struct judging *judging)
{
    const struct report_options *options = &judging->report_options;
    const char *path = judging->gradebook_path;
    struct diag diag;
    return (report_options_open(options, &verdicts_sheet, &judging->reports, &diag) &&
            (!path ||
             report_options_add_csv(options, path, &programs_sheet, &judging->reports, &diag))) ||
           fail(&diag);
}

static bool open_running(struct judging *judging)
{
    struct diag diag;
    if (running_open(&judging->running, &judging->options.console.sink, &diag))
        return true;
    console_report(&diag);
    return false;
}

static const char *is_a_program(const char *path, struct span head, const void *languages)
{
    (void)head;
    return languages_recognise(languages, path) ? "a program" : NULL;
}

static bool spares_programs(const struct reports *reports, const struct languages *languages)
{
    struct diag diag;
    return outputs_check(&reports->outputs, is_a_program, languages, &diag) || fail(&diag);
}

/* Finds all that can be found wrong before any program runs. */
static bool prepare(struct judging *judging)
{
    const struct languages *languages = &judging->running.languages;
    struct batch batch = options_batch(&judging->options);
    batch.outputs = &judging->reports.outputs;
    const struct search search = {&judging->program_paths, languages, &judging->running.mounts,
                                  batch.verbose};
    return open_running(judging) && spares_programs(&judging->reports, languages) &&
           programs_find(&judging->programs, &search) &&
           testsets_read(&judging->testsets, batch, &judging->running.mounts) &&
           programs_settle(&judging->programs, &judging->testsets, judging->shard - 1,
                           judging->shards, batch.verbose) &&
           build_check_tools(&judging->programs, languages, &judging->running.mounts);
}

static void judging_free(struct judging *judging)
{
    gradebook_free(&judging->book);
    testsets_free(&judging->testsets);
    programs_free(&judging->programs);
    running_close(&judging->running);
    reports_close(&judging->reports);
    strings_free(&judging->program_paths);
}

enum exit_status command_judge(int argc, char **argv)
{
    struct judging judging = {
        .shard = 1,
        .shards = 1,
        .reports.sink = &judging.options.console.sink,
        .book = {.reports = &judging.reports, .points = UINT64_C(100) * 100},
        .running.schedule = {.programs = &judging.programs, .book = &judging.book},
    };
    options_parse(&judging.options, TAKES_BATCH, &argp, &judging, argc, argv);
    judging.book.strict = judging.options.choices.strict;
    judging.running.schedule.jobs = judging.options.jobs;
    cleanup_watch_signals();
    struct diag diag;
    const bool done = open_reports(&judging) && prepare(&judging) &&
                      schedule_run(&judging.running.schedule) &&
                      (reports_finish(&judging.reports, &diag) || fail(&diag));
    if (done && !judging.options.console.quiet)
        gradebook_print(&judging.book);
    const bool failed = judging.book.accepted < judging.book.count;
    judging_free(&judging);
    return !done ? EXIT_TROUBLE : failed ? EXIT_SOME_FAILED : EXIT_DONE;
}
