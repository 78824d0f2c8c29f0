/* A sandbox: one command of one program, ready to be run on any number of inputs. */
#pragma once

#include "base/cleanup.h"
#include "judge/sandbox/launch.h"
#include "judge/sandbox/protocol.h"

/* Zeroed, it is stopped. It must not move while it runs. */
struct sandbox {
    bool running;
    struct launch launch;
    pid_t process;
    int socket;
    int log;      /* what bwrap and the runner have to say for themselves */
    int scratch;  /* the program's working folder */
    char *folder; /* on the disk, if it is unconfined */
    struct cleanup hook;
};

/* What a command did with one input. Starts zeroed, and can be used again; free its OUTPUT. */
struct run {
    struct outcome outcome;
    struct buf output;
};

/* A failure of either of these is the judge's, never the program's. */

/* All that LAUNCH points to must last until SANDBOX is stopped. */
bool sandbox_start(struct sandbox *sandbox, const struct launch *launch, struct diag *diag);

/* A doubtful outcome is not believed at once: the command gets a second run, which counts. */
bool sandbox_run(struct sandbox *sandbox, const struct limits *limits, struct span input,
                 struct run *run, struct diag *diag);

/* Returns once every process and file of the sandbox is gone. */
void sandbox_stop(struct sandbox *sandbox);
