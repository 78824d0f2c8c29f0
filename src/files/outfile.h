/*
 * Writing files whole or not at all. The bytes go to a hidden file beside the target, which is
 * renamed into place when it is complete, and removed on any failure or signal.
 */
#pragma once

#include "base/cleanup.h"
#include "files/file.h"

#include <stdio.h>

/* The names of files that are still being written start with this. */
#define OUTFILE_TEMP_PREFIX ".ninegrid-"

struct outfile {
    FILE *stream;
    char *target; /* NULL for standard output, a device or a pipe, which are written directly */
    char *temp;
    bool is_new;
    struct cleanup hook;
};

/* Starts to write PATH, through any links; NULL is standard output. OUT must not move. */
bool outfile_open(struct outfile *out, const char *path, struct diag *diag);

/* The same, but the commit fails if anything is at PATH. */
bool outfile_open_new(struct outfile *out, const char *path, struct diag *diag);

bool outfile_write(struct outfile *out, struct span bytes, struct diag *diag);

/* Gets all that was written onto the disk, so that little can go wrong in the commit. */
bool outfile_flush(struct outfile *out, struct diag *diag);

/* Puts the flushed file in place. */
bool outfile_commit(struct outfile *out, struct diag *diag);

/* Frees OUT. A file that was not committed is removed. */
void outfile_close(struct outfile *out);

/* Whether committing OUT would replace FILE. */
bool outfile_would_overwrite(const struct outfile *out, struct listed_file file);

/* Whether A and B would be written to one place, other than /dev/null. */
bool outfile_collides(const struct outfile *a, const struct outfile *b);

/* A hidden name in FOLDER that this process has not used before, as a new string. */
char *outfile_temp_path(const char *folder);

enum { SIGNATURE_REACH = 4096 };

/* Whether a file that starts with HEAD has SIGNATURE near its start. A NULL one is never there. */
bool has_signature(struct span head, const char *signature);

/* Writes a new file. It fails if anything is at PATH. */
bool file_create(const char *path, struct span bytes, struct diag *diag);

/* Writes a file in place of the one at PATH. A link is replaced: others may share its target. */
bool file_replace(const char *path, struct span bytes, struct diag *diag);

/* Makes the folder PATH, and any above it, if they are missing. */
bool folder_create(const char *path, struct diag *diag);

bool file_create_with_folders(const char *path, struct span bytes, struct diag *diag);
