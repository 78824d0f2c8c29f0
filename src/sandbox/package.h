/* A program's files, kept in memory: its source, and what the compiler made of it. */
#pragma once

#include "base/diag.h"
#include "base/span.h"

/*
 * Returns a file in memory that holds BYTES, open at its start; or -1 with errno set. It has no
 * name, so a crash leaves nothing behind.
 */
int memory_file(struct span bytes);

/* Makes the bytes final. After this no process can change them, however it opens the file. */
bool memory_file_seal(int fd);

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

/* Whether two names are the same, or one is a folder of the other, as in main and main/main.c. */
bool package_names_clash(const char *a, const char *b);

/* Adds a copy of BYTES as NAME, in place of any file whose name clashes with that. */
void package_add(struct package *package, const char *name, struct span bytes);

/* Adds the regular files in and below the open FOLDER, until it is too large. Follows no link. */
bool package_collect(struct package *package, int folder, struct diag *diag);

bool package_is_too_large(const struct package *package);

/* Writes the files below FOLDER, all executable. */
bool package_unpack(const struct package *package, const char *folder, struct diag *diag);

void package_free(struct package *package);
