/* The names in an archive, made into UTF-8 paths that stay inside it. */
#pragma once

#include "base/buf.h"
#include "files/tree.h"

/* The same, less any leading or doubled slash, `.` and `..`. The top folder gives nothing. */
void entry_name_add_path(struct span name, bool from_windows, struct buf *out);

/*
 * An archive as a tree. It is read once, whole, and checked; what is wanted stays in memory.
 * Nothing is unpacked to the disk, and no name or link in it leads outside it.
 */

/* How much of a file is read before it is asked for, and is kept of one that is too large. */
enum { ARCHIVE_HEAD = 4096 };

/* What may be kept of the archives of a run, or of one author. Start the counts at 0. */
struct archive_limits {
    size_t most_mib;
    size_t most_entries;
    size_t file_mib; /* a larger file is listed, and fails to read */

    /* Whether to keep a file. If not, it is listed, counts as no entry, and fails to read. */
    bool (*wanted)(const char *path, struct span head, const void *context);
    const void *context;

    uint64_t bytes; /* kept so far */
    uint64_t bytes_passed;
    size_t entries;
};

#define ARCHIVE_LIMITS_PER_RUN .most_mib = 1024, .most_entries = 1000000, .file_mib = 64
#define ARCHIVE_LIMITS_PER_AUTHOR .most_mib = 64, .most_entries = 10000, .file_mib = 64

/* Whether NAME ends as an archive's does. Documents and jars, though they are zips, do not. */
bool archive_has_name(struct span name);

/* Whether a file that starts with HEAD is an archive, or is compressed. */
bool archive_has_signature(struct span head);

/* Whether this machine can read archives at all. If not, that is no archive's fault. */
bool archive_is_supported(struct diag *diag);

/*
 * Reads the archive FILE, which may itself be in an archive, and charges it to ALLOWANCE. The top
 * folder of the new tree has the path of FILE. NULL if it is damaged, encrypted or too large.
 */
struct tree *archive_open(struct listed_file file, struct archive_limits *allowance,
                          struct diag *diag);

/* TREE may be NULL. */
void archive_close(struct tree *tree);
