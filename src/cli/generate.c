/* ninegrid generate: a folder of cases with their answers. */
#include "suite/generate.h"
#include "base/cleanup.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "solvers/coverage.h"

#include <inttypes.h>

enum { KEY_COUNT = FIRST_OWN_KEY, KEY_SEED };

static const struct argp_option option_table[] = {
    {"count", KEY_COUNT, "N", 0, "Write N cases: the standard suite, and then random ones", 0},
    {"seed", KEY_SEED, "S", 0, "The same seed gives the same files anywhere (default: 1)", 0},
    {0},
};

struct generate_command {
    struct options options;
    struct generate_job job;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct generate_command *command = state->input;
    struct generate_job *job = &command->job;
    switch (key) {
    case KEY_COUNT:
        job->count = option_number(state, "--count", arg, 1, UINT32_MAX);
        return 0;
    case KEY_SEED:
        job->seed = option_number(state, "--seed", arg, 0, UINT64_MAX);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num == 0)
            job->solver = option_solver(state, arg);
        job->folder = arg;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num != 2 || !*job->folder)
            argp_error(state, "name a solver and a folder");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "SOLVER DIR",
    .doc = "Write a suite of cases and answers into DIR. It is designed to catch wrong programs. "
           "SOLVER is lottery or toggle. Nothing is overwritten.",
};

enum exit_status command_generate(int argc, char **argv)
{
    struct generate_command command = {.job.seed = DEFAULT_SEED};
    options_parse(&command.options, TAKES_RULES | TAKES_QUIET, &argp, &command, argc, argv);
    struct generate_job *job = &command.job;
    job->overrides = &command.options.overrides;
    if (job->count == 0)
        job->count = job->solver->suite_size;
    job->sink = &command.options.console.sink;
    cleanup_watch_signals();
    struct diag diag;
    if (!generate_run(job, &diag))
        return console_fail(&diag);
    sink_notice(job->sink, job->folder, "wrote %" PRIu64 " %s case%s (seed %" PRIu64 ")",
                job->count, job->solver->name, job->count == 1 ? "" : "s", job->seed);
    return EXIT_DONE;
}
