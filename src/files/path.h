/* File names and paths. Functions that return `char *` return a new string. */
#pragma once

#include "base/buf.h"

/* Adds NAME to the folder in PATH. The empty folder is the current one. */
void path_push(struct buf *path, const char *name);

char *path_join(const char *folder, const char *name);

/* What follows the last slash. */
const char *path_name(const char *path);

/* All before the name, slash included; empty for a bare name. */
char *path_folder(const char *path);

/* FOLDER, or "." if it is empty: what the system needs to hear. */
const char *path_or_dot(const char *folder);

/* The end of the name from its last dot, or "". */
const char *path_extension(const char *path);

/* Whether PATH is FOLDER or lies below it. Both are real paths. */
bool path_is_within(const char *path, const char *folder);

/* Whether anything is there, even a dead link. */
bool path_exists(const char *path);

bool path_is_folder(const char *path);

/* Returns STEM followed by EXTENSION, with -2, -3 and so on between them if that file exists. */
char *path_unused(const char *stem, const char *extension);

/* Returns the way from FOLDER to PATH, which are both real paths. */
char *path_relative(const char *path, const char *folder);

/* Returns the real path PATH as people prefer to see it: from the current folder, if it is there.
 */
char *path_from_here(const char *path);

/* Adds a key for NAME. Keys sort by strcmp as people sort names: 2 before 10. */
void path_add_sort_key(struct buf *key, const char *name);

/*
 * Finds something that ships with the program: at UNINSTALLED beside a binary that is still in its
 * build folder, else at INSTALLED, else at MOVED from the binary, for a staged or moved install.
 */
char *path_of_shipped(const char *uninstalled, const char *installed, const char *moved);
