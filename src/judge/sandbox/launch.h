/* Starting a runner: inside bubblewrap, or in a temporary folder if programs run unconfined. */
#pragma once

#include "judge/sandbox/mounts.h"
#include "judge/sandbox/package.h"

#include <sys/types.h>

/* Where a program's files are, from the scratch folder that it runs in. */
#define PROGRAM_FOLDER "../program"

struct launch {
    const struct mounts *mounts;
    const struct package *package;
    const struct strings *command;
    int socket; /* becomes the runner's standard input */
    int log;    /* and its standard output and error */
};

/* Returns the process, or -1. Either way, FOLDER is NULL or a new folder to remove after it. */
pid_t launch_runner(const struct launch *launch, char **folder, struct diag *diag);

/* Removes FOLDER with all that is in it, whatever a program did to the permissions. */
void launch_remove_folder(const char *folder);

/* A file in memory that holds BYTES, open at its start; -1 on failure, with errno set. */
int memory_file(struct span bytes);
