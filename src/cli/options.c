#include "cli/options.h"

#include "base/utf8.h"
#include "solvers/registry.h"

#include <inttypes.h>

void option_refuse(const struct argp_state *state, const char *option, const char *arg,
                   const char *wanted)
{
    argp_error(state, "%s: found '%s', wanted %s", option, excerpt(span_of(arg)).text, wanted);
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

static error_t parse_choice(int key, const char *arg, const struct argp_state *state,
                            struct choices *choices)
{
    switch (key) {
    case KEY_PAYOUTS:
        choices->tables[TABLE_PAYOUTS] = arg;
        return 0;
    case KEY_GLYPHS:
        choices->tables[TABLE_GLYPHS] = arg;
        return 0;
    case KEY_TOGGLES:
        choices->toggles = (unsigned)option_number(state, "--toggles", arg, 0, MAX_TOGGLES);
        choices->toggles_chosen = true;
        return 0;
    case KEY_SOLVER:
        choices->solver = option_solver(state, arg);
        return 0;
    case KEY_STRICT:
        choices->strict = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

error_t options_parse(int key, const char *arg, struct argp_state *state, struct options *options)
{
    switch (key) {
    case 'h':
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
        return 0;
    case 'o':
        options->output = strcmp(arg, "-") == 0 ? NULL : arg;
        return 0;
    case KEY_FORMAT:
        if (strcmp(arg, "csv") != 0 && strcmp(arg, "excel") != 0)
            option_refuse(state, "--format", arg, "csv or excel");
        options->format = strcmp(arg, "excel") == 0 ? CSV_EXCEL : CSV_PLAIN;
        options->format_chosen = true;
        return 0;
    case 'j':
        options->jobs = option_number(state, "--jobs", arg, 1, UINT32_MAX);
        return 0;
    case 'q':
        options->quiet = true;
        return 0;
    case 'v':
        options->verbose = true;
        return 0;
    case ARGP_KEY_ARGS:
        options->arguments = state->argv + state->next;
        options->argument_count = (size_t)(state->argc - state->next);
        return 0;
    default:
        return parse_choice(key, arg, state, &options->choices);
    }
}

struct batch options_batch(const struct options *options)
{
    return (struct batch){
        .paths = options->arguments,
        .path_count = options->argument_count,
        .choices = &options->choices,
        .jobs = options->jobs,
        .verbose = options->verbose,
    };
}

void print_and_free(struct buf *text)
{
    fwrite(buf_string(text), 1, text->len, stdout);
    buf_free(text);
}
