/*
 * Reading an archive as a tree. It is read and checked completely, once, and the wanted files stay
 * in memory. Nothing is unpacked to the disk, and no name or link in it can lead outside it.
 */
#pragma once

#include "base/buf.h"
#include "files/tree.h"

/*
 * Adds the entry NAME as a path that stays inside the archive: leading and doubled slashes, `.` and
 * `..` are dropped. If the archive is FROM_WINDOWS, each backslash counts as a slash. Returns false
 * if that cannot be done without knowing the name's ENCODING, which may be NULL.
 */
bool entry_name_add_path(struct span name, const char *encoding, bool from_windows,
                         struct buf *out);

/* How much of a file is read to decide whether it is wanted, and is kept if it is too large. */
enum { ARCHIVE_HEAD = 4096 };

/* The limits on all the archives of a run, or of one author, and how much has been used. */
struct archive_limits {
    size_t max_mib;
    size_t max_entries;
    size_t file_mib; /* a larger file is listed, but cannot be read */

    /* Whether to keep a file. An unwanted one is listed, but is not counted and cannot be read. */
    bool (*wanted)(const char *path, struct span head, const void *context);
    const void *context;

    /* These count what has been used, and start at 0. */
    uint64_t bytes;  /* the contents of the files that are kept */
    uint64_t memory; /* those contents, and also the names, folders and links */
    uint64_t bytes_skipped;
    size_t entries;
};

#define ARCHIVE_LIMITS_PER_RUN .max_mib = 1024, .max_entries = 1000000, .file_mib = 64
#define ARCHIVE_LIMITS_PER_AUTHOR .max_mib = 64, .max_entries = 10000, .file_mib = 64

/*
 * Whether NAME has an archive's extension. Documents and jars do not count, though they are zips.
 */
bool archive_has_name(struct span name);

/* Whether a file that starts with HEAD is an archive, or is compressed. */
bool archive_has_signature(struct span head);

/* Whether the libraries for reading archives can be loaded on this machine. */
bool archive_is_supported(struct diag *diag);

/*
 * Reads the archive FILE, which can itself be inside an archive, and counts it against LIMITS. The
 * top folder of the new tree has the path of FILE. Returns NULL if the archive is damaged,
 * encrypted or too large.
 */
struct tree *archive_open(struct listed_file file, struct archive_limits *limits,
                          struct diag *diag);

/* Likewise, for an archive whose names have another ENCODING than decode_stated_encoding. */
struct tree *archive_open_as(struct listed_file file, const char *encoding,
                             struct archive_limits *limits, struct diag *diag);

/* TREE may be NULL. */
void archive_close(struct tree *tree);
