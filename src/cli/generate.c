/* ninegrid generate: a folder of cases with their answers. */
#include "suite/generate.h"
#include "base/cleanup.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "solvers/coverage.h"

#include <inttypes.h>

enum { KEY_COUNT = FIRST_OWN_KEY, KEY_SEED };

static const struct argp_option option_table[] = {
    {"count", KEY_COUNT, "N", 0, "Write N cases: the suite first, and random ones after it", 0},
    {"seed", KEY_SEED, "S", 0, "The same seed gives the same files anywhere (default: 1)", 0},
    {0},
};

struct generating {
    struct options options;
    struct suite suite;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct generating *generating = state->input;
    struct suite *suite = &generating->suite;
    switch (key) {
    case KEY_COUNT:
        suite->count = option_number(state, "--count", arg, 1, UINT32_MAX);
        return 0;
    case KEY_SEED:
        suite->seed = option_number(state, "--seed", arg, 0, UINT64_MAX);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num == 0)
            suite->solver = option_solver(state, arg);
        suite->folder = arg;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num != 2 || !*suite->folder)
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
    .doc = "Write into DIR a suite of cases, with their answers, that is built to catch wrong "
           "programs. SOLVER is lottery or toggle. Nothing is overwritten.",
};

enum exit_status command_generate(int argc, char **argv)
{
    struct generating generating = {.suite.seed = DEFAULT_SEED};
    options_parse(&generating.options, TAKES_RULES | TAKES_QUIET, &argp, &generating, argc, argv);
    struct suite *suite = &generating.suite;
    suite->overrides = &generating.options.overrides;
    if (suite->count == 0)
        suite->count = suite->solver->suite_size;
    suite->sink = &generating.options.console.sink;
    cleanup_watch_signals();
    struct diag diag;
    if (!suite_write(suite, &diag))
        return console_fail(&diag);
    sink_notice(suite->sink, suite->folder, "wrote %" PRIu64 " %s case%s (seed %" PRIu64 ")",
                suite->count, suite->solver->name, suite->count == 1 ? "" : "s", suite->seed);
    return EXIT_DONE;
}
