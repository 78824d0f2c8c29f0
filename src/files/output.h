/*
 * Writing files whole or not at all. The bytes go to a hidden file beside the target, which is
 * renamed into place when it is complete, and removed on any failure or signal.
 */
#pragma once

#include "base/cleanup.h"
#include "files/tree.h"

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

/*
 * The list of all the files that a run will write. They are opened before any work, checked
 * against each other and against what they must not replace, and put in place together at the end.
 * Every diag from here names its file.
 */

struct output {
    struct outfile file;
    char *name;      /* for messages */
    char *signature; /* NULL if it has none */
    struct output *next;
};

/* Starts zeroed. */
struct outputs {
    struct output *first;
};

/*
 * Adds PATH, or standard output if that is NULL. SIGNATURE, unless NULL, is text near the start of
 * every file of this kind, such as a header: an earlier one may always be replaced.
 */
struct output *outputs_open(struct outputs *outputs, const char *path, const char *signature,
                            struct diag *diag);

/* Makes DIAG, the cause of a failure to write OUTPUT, into a whole message. Returns false. */
bool output_failed(const struct output *output, struct diag *diag);

/* What the file at PATH, which starts with HEAD, is if it must be kept: "a case", say; or NULL. */
typedef const char *protected_test(const char *path, struct span head, const void *context);

/* Fails if an output would replace a file that TEST finds protected, or that cannot be read. */
bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag);

/* Fails if an output would replace INPUT, a file that the run reads, which is WHAT. */
bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag);

/* Flushes them all, and only then puts them all in place. */
bool outputs_commit(struct outputs *outputs, struct diag *diag);

/* Frees OUTPUTS. Unless they were committed, the older files stay. */
void outputs_close(struct outputs *outputs);
