#include "cli/usage.h"

#include "base/utf8.h"
#include "solvers/registry.h"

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
    /* getopt echoes an unknown option straight to stderr, so that is where it must be caught. */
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
    /* argp ends the program itself on any other error. */
    if (error != 0)
        out_of_memory();
}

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
