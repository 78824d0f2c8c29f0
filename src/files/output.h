/*
 * Writing files atomically. The bytes go to a hidden temporary file beside the target. It is
 * renamed into place when it is complete, and removed after any failure or signal.
 */
#pragma once

#include "base/cleanup.h"
#include "files/tree.h"

#include <stdio.h>
#include <sys/stat.h>

/* The name of every temporary file starts with this. */
#define OUTFILE_TEMP_PREFIX ".ninegrid-"

/* A file that is being written. It must not move while it is open. */
struct outfile {
    FILE *stream;
    char *target; /* NULL for standard output, a device or a pipe, which are written directly */
    char *temp;
    bool is_new;
    struct cleanup hook;
};

/* Starts to write PATH, following links. A NULL PATH is standard output. */
bool outfile_open(struct outfile *out, const char *path, struct diag *diag);

/* Like outfile_open, but the commit fails if anything exists at PATH. */
bool outfile_open_new(struct outfile *out, const char *path, struct diag *diag);

bool outfile_write(struct outfile *out, struct span bytes, struct diag *diag);

/* Writes everything to the disk, so that a full disk is noticed before the commit. */
bool outfile_flush(struct outfile *out, struct diag *diag);

/* Renames the file into place. */
bool outfile_commit(struct outfile *out, struct diag *diag);

/* Frees OUT, and removes the temporary file if it was not committed. */
void outfile_close(struct outfile *out);

/* Returns a new string: a temporary name in FOLDER that this process has not used before. */
char *outfile_temp_path(const char *folder);

/* Writes a new file. Fails if anything exists at PATH. */
bool file_create(const char *path, struct span bytes, struct diag *diag);

/* Like file_create, but first creates any missing folders above PATH. */
bool file_create_with_folders(const char *path, struct span bytes, struct diag *diag);

/* Replaces the file at PATH. A link is replaced itself, because its target may be shared. */
bool file_replace(const char *path, struct span bytes, struct diag *diag);

/* Writes all of BYTES to FD. Sets errno on failure. */
bool file_write_all(int fd, struct span bytes);

/* Who may use a file. */
struct file_access {
    uid_t owner;
    gid_t group;
    mode_t mode;
    bool may_have_acl;
};

/* STATUS is that of the file at PATH. */
struct file_access file_access_of(const char *path, const struct stat *status);

/* Whether A and B are known to be the same, which they are not if either may have an ACL. */
bool file_access_is_same(struct file_access a, struct file_access b);

/* Gives FD the owner, mode and ACL of the file at PATH, whose status is OLD. Sets errno. */
bool file_copy_access(const char *path, const struct stat *old, int fd);

/* Creates the folder PATH and any folders above it, unless they exist. */
bool folder_create(const char *path, struct diag *diag);

/*
 * Reports. All the report files of a run are kept on one list. They are opened before any work is
 * done, checked against the files that must not be replaced, and committed together at the end.
 * Every diag from these functions names its file.
 */

/* The zip comment by which a workbook is known to be ninegrid's. Spreadsheets drop it on saving. */
#define WORKBOOK_COMMENT "written by " PACKAGE_NAME

struct output {
    struct outfile file;
    char *name;                /* for messages */
    const char *backup_advice; /* optional: added to the notice if an older file is backed up */
    bool backs_up_reports;     /* even a report that ninegrid wrote is backed up, if it differs */
    struct output *next;
};

/* A zeroed list is empty. */
struct outputs {
    struct output *first;
};

/* Adds PATH, or standard output if PATH is NULL. Fails if another report goes to the same place. */
struct output *outputs_open(struct outputs *outputs, const char *path, struct diag *diag);

/* Turns DIAG, the cause of a failure to write OUTPUT, into a complete message. Returns false. */
bool output_failed(const struct output *output, struct diag *diag);

/* Returns what the file at PATH is, such as "a case", if it must not be replaced; or else NULL. */
typedef const char *protected_test(const char *path, const void *context);

/* Fails if an output would replace a file that TEST protects. Empty files and reports pass. */
bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag);

/* Fails if an output would replace INPUT, which the run reads. WHAT describes it in the message. */
bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag);

/*
 * Renames the finished report TEMP to TARGET. A file at TARGET is replaced if it is empty, is a
 * report that ninegrid wrote, or has the same contents. Any other file is first renamed to
 * TARGET.~N~, with a warning that ends in ADVICE unless that is NULL. Sets errno on failure.
 */
bool report_put_in_place(const char *temp, const char *target, const char *advice,
                         const struct sink *sink);

/* Flushes all the outputs, and only then puts them in place with report_put_in_place. */
bool outputs_commit(struct outputs *outputs, const struct sink *sink, struct diag *diag);

/* Frees OUTPUTS. If they were not committed, the older files are left as they were. */
void outputs_close(struct outputs *outputs);
