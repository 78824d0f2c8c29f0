/* A program's files, kept in memory: its source, and what the compiler made of it. */
#pragma once

#include "base/diag.h"

enum { PACKAGE_MAX_FILES = 200 };

/* Starts zeroed. */
struct package {
    struct packed_file {
        char *name; /* may have folders in it */
        struct buf bytes;
    } * files;
    size_t count;
};

/* Whether a file system would take NAME, a relative path. */
bool package_can_hold(const char *name);

/* Adds a copy of BYTES as NAME, in place of any file that could not be on a disk beside it. */
void package_add(struct package *package, const char *name, struct span bytes);

/* Adds the regular files in and below the open FOLDER, until it is too large. Follows no link. */
bool package_collect(struct package *package, int folder, struct diag *diag);

bool package_is_too_large(const struct package *package);

/* Writes the files below FOLDER, all executable. */
bool package_unpack(const struct package *package, const char *folder, struct diag *diag);

void package_free(struct package *package);
