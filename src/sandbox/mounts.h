/* What programs can see of this machine: the system's folders, less anything of the class's. */
#pragma once

#include "base/diag.h"

/* Where programs look for commands. */
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

struct mounts {
    char *bwrap; /* NULL if programs run unconfined, and see everything */
    char *runner;
    bool runner_mounts_scratch; /* since this bwrap cannot bound a folder's size */
    struct strings shown;
    struct strings hidden; /* real paths, within those shown */
};

/* Starts with the system's folders. Free MOUNTS even after a failure. */
bool mounts_open(struct mounts *mounts, bool confined, struct diag *diag);

/* Shows all that matches the shell PATTERN. Do this before hiding anything. */
void mounts_show(struct mounts *mounts, const char *pattern);

bool mounts_shows_part_of(const struct mounts *mounts, const char *folder);

/* Hides the file or folder that PATH leads to. */
void mounts_hide(struct mounts *mounts, const char *path);

/* The path by which a program can run the command NAME, as a new string; NULL if there is none. */
char *mounts_find_command(const struct mounts *mounts, const char *name);

/* Adds the options of bwrap that show and hide these files. */
void mounts_add_options(const struct mounts *mounts, struct strings *argv);

void mounts_free(struct mounts *mounts);

/* What this machine allows a sandbox, found out once before any program runs. */

/*
 * Starts an empty sandbox, and fits MOUNTS to the version of bwrap. If none can start, DIAG has the
 * cause and what to do about it.
 */
bool host_try_sandbox(struct mounts *mounts, struct diag *diag);

/*
 * Lifts the hard limits that we inherited and would pass on to programs, where that is allowed.
 * Adds those that are left to LEFT, as a shell sets them: "ulimit -s 8192 -v 500000".
 */
void host_lift_limits(struct buf *left);

/* If BYTES are an executable for another kind of processor, what they are; otherwise NULL. */
const char *host_foreign_executable(struct span bytes);
