/*
 * A sandbox: one command of one program, ready to be run on any number of inputs. It is inside
 * bubblewrap, or in a temporary folder if programs run unconfined.
 */
#pragma once

#include "base/cleanup.h"
#include "sandbox/mounts.h"
#include "sandbox/package.h"
#include "sandbox/protocol.h"

#include <sys/types.h>

/* Where a program's files are, from the scratch folder that it runs in. */
#define PROGRAM_FOLDER "../program"

/* A file too large to copy into each sandbox. In the program's folder, NAME is a link to it. */
struct shared_file {
    const char *name; /* NULL for none */
    int fd;           /* from memory_file */
};

/* What a sandbox holds, and what it runs. */
struct launch {
    const struct mounts *mounts;
    const struct package *package;
    const struct strings *command;
    const struct strings *environment; /* NAME=VALUE, beyond the few that all get; may be NULL */
    struct shared_file shared;
};

/* Zeroed, it is stopped. It must not move while it runs. */
struct sandbox {
    bool running;
    struct launch launch;
    pid_t process;
    int socket;
    int log;      /* error messages of bwrap and the runner */
    int scratch;  /* the program's working folder */
    char *folder; /* on the disk, if it is unconfined */
    struct cleanup hook;
};

/* What a command did with one input. Starts zeroed, and can be used again; free its OUTPUT. */
struct execution {
    struct outcome outcome;
    struct buf output;
};

/* A failure of either of these is the judge's, never the program's. */

/* All that LAUNCH points to must last until SANDBOX is stopped. */
bool sandbox_start(struct sandbox *sandbox, const struct launch *launch, struct diag *diag);

/* If the outcome is doubtful, the command is run a second time, and that run counts. */
bool sandbox_run(struct sandbox *sandbox, const struct limits *limits, struct span input,
                 struct execution *run, struct diag *diag);

/* Returns once every process and file of the sandbox is gone. */
void sandbox_stop(struct sandbox *sandbox);
