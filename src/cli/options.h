/* The options that commands share. A command lists those it takes, and passes their keys here. */
#pragma once

#include "batch/batch.h"

#include <argp.h>

enum {
    KEY_PAYOUTS = 256,
    KEY_GLYPHS,
    KEY_TOGGLES,
    KEY_SOLVER,
    KEY_STRICT,
    KEY_FORMAT,
    FIRST_OWN_KEY,
};

/* clang-format off */
#define OPTION_HELP {NULL, 'h', NULL, OPTION_HIDDEN, NULL, 0}
#define OPTION_QUIET {"quiet", 'q', NULL, 0, "Show no summary or progress", 0}
#define OPTION_PAYOUTS \
    {"payouts", KEY_PAYOUTS, "TABLE", 0, "Payout table: a name or a YAML file (default: classic)", 0}

#define OPTIONS_FOR_RULES \
    OPTION_PAYOUTS, \
    {"glyphs", KEY_GLYPHS, "TABLE", 0, "Glyph table, in place of a case's own glyph rows", 0}, \
    {"toggles", KEY_TOGGLES, "N", 0, "Lights that may be toggled in each digit (default: 1)", 0}

#define OPTIONS_FOR_CASES \
    OPTIONS_FOR_RULES, \
    {"solver", KEY_SOLVER, "NAME", 0, "Treat every case as lottery, or as toggle", 0}, \
    {"strict", KEY_STRICT, NULL, 0, "Accept only what the statement allows, to the byte", 0}

#define OPTIONS_FOR_BATCHES \
    OPTIONS_FOR_CASES, \
    {"output", 'o', "FILE", 0, "Write the report to FILE, whole or not at all", 0}, \
    {"format", KEY_FORMAT, "FORMAT", 0, "csv (the default), or excel for a spreadsheet", 0}, \
    {"jobs", 'j', "N", 0, "Use N workers (default: the processors available)", 0}, \
    {"verbose", 'v', NULL, 0, "Name every skipped file, and why", 0}, \
    OPTION_QUIET
/* clang-format on */

struct options {
    struct choices choices;
    const char *output; /* NULL for standard output */
    bool format_chosen;
    enum csv_format format;
    size_t jobs;
    bool quiet;
    bool verbose;
    char **arguments; /* those that are not options */
    size_t argument_count;
};

/* An argp parser for the shared options and the plain arguments. */
error_t options_parse(int key, const char *arg, struct argp_state *state, struct options *options);

/* A batch of the cases that OPTIONS name. It points into them. */
struct batch options_batch(const struct options *options);

/* These end the program with a usage error if ARG will not do. */
uint64_t option_number(const struct argp_state *state, const char *option, const char *arg,
                       uint64_t least, uint64_t most);
/* A number above 0 with up to PLACES decimals, in units of the last. */
uint64_t option_decimal(const struct argp_state *state, const char *option, const char *arg,
                        unsigned places, uint64_t most);
const struct solver *option_solver(const struct argp_state *state, const char *arg);

/* A usage error: OPTION was given ARG, and WANTED something else. */
void option_refuse(const struct argp_state *state, const char *option, const char *arg,
                   const char *wanted);

/* Writes TEXT to standard output, and frees it. A failure is noticed at exit. */
void print_and_free(struct buf *text);
