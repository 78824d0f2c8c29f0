/* What programs can see of this machine: the system's folders, less anything of the class's. */
#pragma once

#include "base/alloc.h"

#include <stdbool.h>

/* Where programs look for commands. */
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

struct view {
    char *bwrap; /* NULL if programs run unconfined, and see everything */
    char *runner;
    struct strings shown;
    struct strings hidden; /* real paths, within those shown */
};

/* Starts with the system's folders. Says what is missing; free VIEW either way. */
bool view_open(struct view *view, bool confined);

/* Shows all that matches the shell PATTERN. Do this before hiding anything. */
void view_show(struct view *view, const char *pattern);

bool view_shows_part_of(const struct view *view, const char *folder);

/* Hides the file or folder that PATH leads to. */
void view_hide(struct view *view, const char *path);

/* The path by which a program can run the command NAME, as a new string; NULL if there is none. */
char *view_find_command(const struct view *view, const char *name);

/* Adds the options of bwrap that make this view. */
void view_add_options(const struct view *view, struct strings *argv);

void view_free(struct view *view);
