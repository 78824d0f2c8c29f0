/* Starting a runner: inside bubblewrap, or in a temporary folder if programs run unconfined. */
#pragma once

#include "judge/sandbox/memory_file.h"
#include "judge/sandbox/mounts.h"
#include "judge/sandbox/package.h"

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

struct runner_files {
    int socket; /* becomes the runner's standard input */
    int log;    /* and its standard output and error */
};

/* Returns the process, or -1. Either way, FOLDER is NULL or a new folder to remove after it. */
pid_t launch_runner(const struct launch *launch, struct runner_files files, char **folder,
                    struct diag *diag);

/* Removes FOLDER with all that is in it, whatever a program did to the permissions. */
void launch_remove_folder(const char *folder);
