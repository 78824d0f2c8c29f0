/* Running argp, and reading the values of options. A usage error ends the program. */
#pragma once

#include "solvers/solver.h"

#include <argp.h>

/* argp_parse, with -h for --help, and with whatever it prints about the user's words escaped. */
void usage_parse(const struct argp *argp, int argc, char **argv, unsigned flags, void *input);

/* A usage error: OPTION was given ARG, and WANTED something else. */
void option_refuse(const struct argp_state *state, const char *option, const char *arg,
                   const char *wanted);

uint64_t option_number(const struct argp_state *state, const char *option, const char *arg,
                       uint64_t least, uint64_t most);

/* A number above 0 with up to PLACES decimals, in units of the last. */
uint64_t option_decimal(const struct argp_state *state, const char *option, const char *arg,
                        unsigned places, uint64_t most);

const struct solver *option_solver(const struct argp_state *state, const char *arg);
