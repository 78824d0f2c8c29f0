/* The folder that programs run in, which is the runner's working folder. Failures are fatal. */
#pragma once

#include "sandbox/protocol.h"

#include <stdbool.h>
#include <sys/stat.h>

struct scratch {
    int fd;
    struct stat fresh;
};

/* Covers SCRATCH_PATH with a folder in memory of bounded size, and enters that. */
void scratch_mount(void);

struct scratch scratch_open(void);

/* Whether nothing has been made, removed or changed in it since it was opened. */
bool scratch_is_untouched(const struct scratch *scratch);

/* One run of the command: starting it, watching it, and clearing away all that it started. */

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
