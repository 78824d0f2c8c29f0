/*
 * Reading a command line with argp: the options that commands share, and the values of options.
 * Any usage error ends the program with EXIT_TROUBLE.
 */
#pragma once

#include "cli/console.h"
#include "grade/batch.h"
#include "solvers/solver.h"

#include <argp.h>

/* Calls argp_parse, with -h added for --help and with its error messages escaped for a terminal. */
void usage_parse(const struct argp *argp, int argc, char **argv, unsigned flags, void *input);

/* Reports the usage error that OPTION was given ARG. WANTED describes the values that it takes. */
void option_refuse(const struct argp_state *state, const char *option, const char *arg,
                   const char *wanted);

/* Reads a whole number from LEAST to MOST. */
uint64_t option_number(const struct argp_state *state, const char *option, const char *arg,
                       uint64_t least, uint64_t most);

/* Reads a number above 0 with up to PLACES decimals. With 2 places, "12.5" gives 1250. */
uint64_t option_decimal(const struct argp_state *state, const char *option, const char *arg,
                        unsigned places, uint64_t most);

const struct solver *option_solver(const struct argp_state *state, const char *arg);

/* The shared options come in groups. Each command names the groups that it takes. */
enum option_group {
    TAKES_RULES = 1 << 0, /* each solver's table and option */
    TAKES_CASES = 1 << 1, /* --solver and --strict */
    TAKES_JOBS = 1 << 2,
    TAKES_VERBOSE = 1 << 3,
    TAKES_QUIET = 1 << 4,
    TAKES_NO_SOLVER = 1 << 5, /* --solver may be "none" */
    TAKES_NAMING = 1 << 6,    /* --pair and --exclude */
    TAKES_ENCODING = 1 << 7,
    TAKES_BATCH = TAKES_ENCODING | TAKES_NAMING | TAKES_RULES | TAKES_CASES | TAKES_JOBS |
                  TAKES_VERBOSE | TAKES_QUIET,
};

/* The key of a command's first option that has no letter. */
enum { FIRST_OWN_KEY = 256 };

struct options {
    struct overrides overrides;
    const struct strings *excluded; /* NULL if nothing is */
    bool no_solver;
    size_t jobs;
    struct console console;
    char **arguments; /* those that are not options, unless the command's own parser takes them */
    size_t argument_count;
};

/*
 * Reads a command line. The shared GROUPS go into OPTIONS, and the rest go to the parser OWN, which
 * is given INPUT. That parser sees ARGP_KEY_END last, so it can check all the arguments then.
 */
void options_parse(struct options *options, unsigned groups, const struct argp *own, void *input,
                   int argc, char **argv);

/* Returns a batch of the cases that OPTIONS name. OPTIONS must outlive it. */
struct batch options_batch(const struct options *options);
