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
