/* What programs can see of this machine: the system's folders, less anything of the class's. */
#pragma once

#include "base/alloc.h"

#include <stdbool.h>

/* Where programs look for commands. */
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

struct mounts {
    char *bwrap; /* NULL if programs run unconfined, and see everything */
    char *runner;
    struct strings shown;
    struct strings hidden; /* real paths, within those shown */
};

/* Starts with the system's folders. Says what is missing; free MOUNTS either way. */
bool mounts_open(struct mounts *mounts, bool confined);

/* Shows all that matches the shell PATTERN. Do this before hiding anything. */
void mounts_show(struct mounts *mounts, const char *pattern);

bool mounts_shows_part_of(const struct mounts *mounts, const char *folder);

/* Hides the file or folder that PATH leads to. */
void mounts_hide(struct mounts *mounts, const char *path);

/* The path by which a program can run the command NAME, as a new string; NULL if there is none. */
char *mounts_find_command(const struct mounts *mounts, const char *name);

/* Adds the options of bwrap that make this mounts. */
void mounts_add_options(const struct mounts *mounts, struct strings *argv);

void mounts_free(struct mounts *mounts);
