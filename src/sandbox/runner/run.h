/* One run of the command: starting it, watching it, and clearing away all that it started. */
#pragma once

#include "sandbox/protocol.h"

enum { JUDGE_FD = 0 };

struct runner {
    char *const *command;
    bool confined;
    int child_events; /* readable when a child has ended */
    int *exec_error;  /* shared with each child until it execs */
};

/* Standard input is INPUT, and standard output is copied to OUTPUT. False if the judge has gone. */
bool run_once(const struct runner *runner, const struct limits *limits, int input, int output,
              struct outcome *outcome);
