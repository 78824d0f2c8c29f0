#include "cli/options.h"

#include <stdlib.h>

enum {
    KEY_SOLVER = FIRST_OWN_KEY,
    KEY_STRICT,
    FIRST_TABLE_KEY,
    FIRST_OPTION_KEY = FIRST_TABLE_KEY + MAX_SOLVERS,
};

static const struct {
    enum option_group group;
    struct argp_option option;
} fixed[] = {
    {TAKES_CASES, {"strict", KEY_STRICT, NULL, 0, "Accept only the statement's exact form", 0}},
    {TAKES_JOBS, {"jobs", 'j', "N", 0, "Use N workers (default: the processors available)", 0}},
    {TAKES_VERBOSE,
     {"verbose", 'v', NULL, 0, "Name every failure, and each file skipped or written", 0}},
    {TAKES_QUIET, {"quiet", 'q', NULL, 0, "Show no summary or progress", 0}},
};

struct parsing {
    struct options *options;
    unsigned groups;
    void *own_input;
    char solver_help[256];
    struct argp_option table[COUNT_OF(fixed) + 2 * (size_t)MAX_SOLVERS + 2];
};

static void list_options(struct parsing *parsing)
{
    struct argp_option *next = parsing->table;
    snprintf(parsing->solver_help, sizeof parsing->solver_help, "Treat every case as %s%s",
             solver_names().text,
             parsing->groups & TAKES_NO_SOLVER ? "; none for any other problem" : "");
    if (parsing->groups & TAKES_CASES)
        *next++ = (struct argp_option){"solver", KEY_SOLVER, "NAME", 0, parsing->solver_help, 0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (parsing->groups & fixed[i].group)
            *next++ = fixed[i].option;
    for (int i = 0; parsing->groups & TAKES_RULES && solvers[i]; i++) {
        const struct table_type *type = solvers[i]->table_type;
        const struct solver_option *option = solvers[i]->option;
        *next++ = (struct argp_option){type->key, FIRST_TABLE_KEY + i, "TABLE", 0, type->help, 0};
        if (option)
            *next++ =
                (struct argp_option){option->key, FIRST_OPTION_KEY + i, "N", 0, option->help, 0};
    }
}

static error_t parse_rule(int key, const char *arg, const struct argp_state *state,
                          struct choices *choices)
{
    for (int i = 0; solvers[i]; i++) {
        if (key == FIRST_TABLE_KEY + i) {
            choices->of[i].table = arg;
            return 0;
        }
        if (key == FIRST_OPTION_KEY + i) {
            char name[32];
            snprintf(name, sizeof name, "--%s", solvers[i]->option->key);
            const uint64_t value = option_number(state, name, arg, 0, solvers[i]->option->most);
            choices->of[i].option = (struct chosen_number){true, (unsigned)value};
            return 0;
        }
    }
    return ARGP_ERR_UNKNOWN;
}

static error_t parse_shared(int key, char *arg, struct argp_state *state)
{
    const struct parsing *parsing = state->input;
    struct options *options = parsing->options;
    switch (key) {
    case KEY_SOLVER:
        options->no_solver =
            parsing->groups & TAKES_NO_SOLVER && span_equal_nocase(span_of(arg), "none");
        options->choices.solver = options->no_solver ? NULL : option_solver(state, arg);
        return 0;
    case KEY_STRICT:
        options->choices.strict = true;
        return 0;
    case 'j':
        options->jobs = option_number(state, "--jobs", arg, 1, UINT32_MAX);
        return 0;
    case 'q':
        options->console.quiet = true;
        return 0;
    case 'v':
        options->console.verbose = true;
        return 0;
    case ARGP_KEY_ARGS:
        options->arguments = state->argv + state->next;
        options->argument_count = (size_t)(state->argc - state->next);
        return 0;
    default:
        return parse_rule(key, arg, state, &options->choices);
    }
}

static error_t hand_out_inputs(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    struct parsing *parsing = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = parsing->own_input;
        state->child_inputs[1] = parsing;
    }
    return ARGP_ERR_UNKNOWN;
}

void options_parse(struct options *options, unsigned groups, const struct argp *own, void *input,
                   int argc, char **argv)
{
    struct parsing parsing = {.options = options, .groups = groups, .own_input = input};
    list_options(&parsing);
    const struct argp shared = {.options = parsing.table, .parser = parse_shared};
    const struct argp both = {
        .parser = hand_out_inputs,
        .children = (const struct argp_child[]){{.argp = own}, {.argp = &shared}, {0}},
    };
    *options = (struct options){.console = console_new()};
    usage_parse(&both, argc, argv, 0, &parsing);
}

struct batch options_batch(const struct options *options)
{
    return (struct batch){
        .paths = options->arguments,
        .path_count = options->argument_count,
        .choices = &options->choices,
        .jobs = options->jobs,
        .verbose = options->console.verbose,
        .sink = &options->console.sink,
        .mode.raw = options->no_solver,
    };
}
