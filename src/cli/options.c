#include "cli/options.h"

#include "cases/patterns.h"
#include "solvers/solver.h"
#include "text/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static ssize_t write_escaped(void *stream, const char *bytes, size_t size)
{
    struct buf safe = {0};
    utf8_add_escaped(&safe, (struct span){bytes, size}, NEWLINES_KEPT);
    fputs(buf_string(&safe), stream);
    buf_free(&safe);
    return (ssize_t)size;
}

static error_t parse_help(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = state->input;
    if (key == 'h')
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    return ARGP_ERR_UNKNOWN;
}

void usage_parse(const struct argp *argp, int argc, char **argv, unsigned flags, void *input)
{
    const struct argp with_help = {
        .options = (const struct argp_option[]){{.key = 'h', .flags = OPTION_HIDDEN}, {0}},
        .parser = parse_help,
        .children = (const struct argp_child[]){{.argp = argp}, {0}},
    };
    /* getopt prints an unknown option straight to stderr, so stderr itself has to escape it. */
    FILE *const plain = stderr;
    FILE *const escaping = fopencookie(plain, "w", (cookie_io_functions_t){.write = write_escaped});
    char line[BUFSIZ];
    if (!escaping)
        out_of_memory();
    setvbuf(escaping, line, _IOLBF, sizeof line);
    stderr = escaping;
    const error_t error = argp_parse(&with_help, argc, argv, flags, NULL, input);
    stderr = plain;
    fclose(escaping);
    /* The only error that argp returns is ENOMEM. After any other it ends the program itself. */
    if (error != 0)
        out_of_memory();
}

void option_refuse(const struct argp_state *state, const char *option, const char *arg,
                   const char *wanted)
{
    argp_error(state, "%s: expected %s, found '%s'", option, wanted, excerpt(span_of(arg)).text);
}

uint64_t option_number(const struct argp_state *state, const char *option, const char *arg,
                       uint64_t least, uint64_t most)
{
    uint64_t number = 0;
    if (!span_to_number(span_of(arg), most, &number) || number < least) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
        option_refuse(state, option, arg, wanted);
    }
    return number;
}

uint64_t option_decimal(const struct argp_state *state, const char *option, const char *arg,
                        unsigned places, uint64_t most)
{
    struct span decimals = span_of(arg);
    struct span whole = {arg, 0};
    span_split(&decimals, '.', &whole);
    struct buf digits = {0};
    buf_add(&digits, whole);
    buf_add(&digits, decimals);
    buf_repeat(&digits, "0", decimals.len < places ? places - decimals.len : 0);
    uint64_t scale = 1;
    for (unsigned i = 0; i < places; i++)
        scale *= 10;
    uint64_t number = 0;
    const bool ok =
        decimals.len <= places && span_to_number(buf_span(&digits), most * scale, &number);
    buf_free(&digits);
    if (!ok || number == 0) {
        char wanted[96];
        snprintf(wanted, sizeof wanted,
                 "a number above 0 and up to %" PRIu64 ", with at most %u decimals", most, places);
        option_refuse(state, option, arg, wanted);
    }
    return number;
}

const struct solver *option_solver(const struct argp_state *state, const char *arg)
{
    const struct solver *solver = solver_named(span_of(arg));
    if (!solver)
        option_refuse(state, "the solver", arg, solver_names().text);
    return solver;
}

enum {
    KEY_SOLVER = FIRST_OWN_KEY,
    KEY_STRICT,
    KEY_PAIR,
    KEY_EXCLUDE,
    KEY_ENCODING,
    FIRST_TABLE_KEY,
    FIRST_OPTION_KEY = FIRST_TABLE_KEY + MAX_SOLVERS,
};

static const struct {
    enum option_group group;
    struct argp_option option;
} fixed_options[] = {
    {TAKES_CASES, {"strict", KEY_STRICT, NULL, 0, "Accept only the statement's exact form", 0}},
    {TAKES_NAMING,
     {"pair", KEY_PAIR, "CASE=ANSWER", 0, "How the files are named, such as 'cases/%=answers/%'",
      0}},
    {TAKES_NAMING,
     {"exclude", KEY_EXCLUDE, "GLOB", 0, "Skip the files and folders that match; may be repeated",
      0}},
    {TAKES_ENCODING,
     {"encoding", KEY_ENCODING, "NAME", 0, "The encoding of text that is not UTF-8, such as GBK",
      0}},
    {TAKES_JOBS, {"jobs", 'j', "N", 0, "Use N workers (default: the processors available)", 0}},
    {TAKES_VERBOSE,
     {"verbose", 'v', NULL, 0, "Name every failure, and each file skipped or written", 0}},
    {TAKES_QUIET, {"quiet", 'q', NULL, 0, "Show no summary or progress", 0}},
};

struct shared_parser {
    struct options *options;
    unsigned groups;
    void *own_input;
    char solver_help[256];
    struct argp_option table[COUNT_OF(fixed_options) + 2 * (size_t)MAX_SOLVERS + 2];
};

/* Builds the option table. Each solver adds an option for its table, and perhaps one more. */
static void list_options(struct shared_parser *parser)
{
    struct argp_option *next = parser->table;
    snprintf(parser->solver_help, sizeof parser->solver_help, "Treat every case as %s%s",
             solver_names().text,
             parser->groups & TAKES_NO_SOLVER ? "; none for any other problem" : "");
    if (parser->groups & TAKES_CASES)
        *next++ = (struct argp_option){"solver", KEY_SOLVER, "NAME", 0, parser->solver_help, 0};
    for (size_t i = 0; i < COUNT_OF(fixed_options); i++)
        if (parser->groups & fixed_options[i].group)
            *next++ = fixed_options[i].option;
    for (int i = 0; parser->groups & TAKES_RULES && solvers[i]; i++) {
        const struct table_type *type = solvers[i]->table_type;
        const struct solver_option *option = solvers[i]->option;
        *next++ = (struct argp_option){type->key, FIRST_TABLE_KEY + i, "TABLE", 0, type->help, 0};
        if (option)
            *next++ =
                (struct argp_option){option->key, FIRST_OPTION_KEY + i, "N", 0, option->help, 0};
    }
}

static error_t parse_rule(int key, const char *arg, const struct argp_state *state,
                          struct overrides *overrides)
{
    for (int i = 0; solvers[i]; i++) {
        if (key == FIRST_TABLE_KEY + i) {
            overrides->of[i].table = arg;
            return 0;
        }
        if (key == FIRST_OPTION_KEY + i) {
            char name[32];
            snprintf(name, sizeof name, "--%s", solvers[i]->option->key);
            const uint64_t value = option_number(state, name, arg, 0, solvers[i]->option->most);
            overrides->of[i].option = (struct chosen_number){true, (unsigned)value};
            return 0;
        }
    }
    return ARGP_ERR_UNKNOWN;
}

/* Returns the globs so far, which last as long as the program. "./old/" is taken as "old". */
static const struct strings *add_exclusion(const char *glob)
{
    static struct strings globs;
    const struct span text =
        span_trim_end(span_of(glob + (span_starts_with(span_of(glob), "./") ? 2 : 0)), "/");
    strings_take(&globs, xstrndup(text.data, text.len));
    return &globs;
}

static error_t parse_shared(int key, char *arg, struct argp_state *state)
{
    const struct shared_parser *parser = state->input;
    struct options *options = parser->options;
    switch (key) {
    case KEY_SOLVER:
        options->no_solver =
            parser->groups & TAKES_NO_SOLVER && span_equal_nocase(span_of(arg), "none");
        options->overrides.solver = options->no_solver ? NULL : option_solver(state, arg);
        return 0;
    case KEY_STRICT:
        options->overrides.strict = true;
        return 0;
    case KEY_PAIR:
        if (pair_pattern_fault(arg))
            option_refuse(state, "--pair", arg, pair_pattern_fault(arg));
        options->overrides.pair = arg;
        return 0;
    case KEY_EXCLUDE:
        options->excluded = add_exclusion(arg);
        return 0;
    case KEY_ENCODING:
        if (!encoding_is_known(arg))
            option_refuse(state, "--encoding", arg, ENCODING_NAMES);
        options->overrides.encoding = arg;
        decode_state_encoding(arg);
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
        return parse_rule(key, arg, state, &options->overrides);
    }
}

static error_t set_child_inputs(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    struct shared_parser *parser = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = parser->own_input;
        state->child_inputs[1] = parser;
    }
    return ARGP_ERR_UNKNOWN;
}

void options_parse(struct options *options, unsigned groups, const struct argp *own, void *input,
                   int argc, char **argv)
{
    struct shared_parser parser = {.options = options, .groups = groups, .own_input = input};
    list_options(&parser);
    const struct argp shared = {.options = parser.table, .parser = parse_shared};
    const struct argp both = {
        .parser = set_child_inputs,
        .children = (const struct argp_child[]){{.argp = own}, {.argp = &shared}, {0}},
    };
    *options = (struct options){.console = console_new()};
    usage_parse(&both, argc, argv, 0, &parser);
}

struct batch options_batch(const struct options *options)
{
    return (struct batch){
        .paths = options->arguments,
        .path_count = options->argument_count,
        .overrides = &options->overrides,
        .excluded = options->excluded,
        .jobs = options->jobs,
        .verbose = options->console.verbose,
        .sink = &options->console.sink,
        .mode.raw = options->no_solver,
    };
}
