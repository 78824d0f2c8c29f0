/*
 * One way to list and read, whether the files are on the disk or in an archive.
 *
 * A path is the same in a call as in a report: `tests.zip/data/1.in` is a path in the tree of
 * tests.zip. Links are followed. A tree never changes itself, so any thread may use it. These
 * functions leave it to the caller to name the file in a diag.
 */
#pragma once

#include "base/diag.h"

enum { MIB = 1024 * 1024 };

struct listing;

/* A path in a tree, and what its folder's listing said about it. */
struct listed_file {
    const struct tree *tree;
    const char *path;
    bool regular; /* known to be a regular file, not a link or anything else */
};

/* What a path leads to. Two paths lead to one thing if the numbers are equal. */
struct identity {
    uint64_t device;
    uint64_t inode;
    bool is_folder;
};

/* One thread's working space: with it, a small file costs three system calls. Starts zeroed. */
struct file_reader {
    struct buf bytes; /* of the file last read */
    struct buf folder;
    bool folder_open;
    int folder_fd;
};

/* The functions below say what each of these does. */
struct tree {
    bool (*list)(const struct tree *tree, struct listing *listing, struct diag *diag);
    bool (*read)(struct listed_file file, size_t limit_mib, struct file_reader *reader,
                 struct diag *diag);
    bool (*peek)(struct listed_file file, size_t count, struct file_reader *reader,
                 struct diag *diag);
    bool (*has)(const struct tree *tree, const char *path);
    bool (*identify)(const struct tree *tree, const char *path, struct identity *identity);
    char *(*real_path)(const struct tree *tree, const char *path, struct diag *diag);
    const char *top; /* the path of an archive, above which the tree has nothing; else NULL */
};

extern const struct tree disk;

static inline struct listed_file disk_file(const char *path)
{
    return (struct listed_file){&disk, path, false};
}

/* Lists the folder at PATH, in natural order. Free LISTING either way. */
bool tree_list(const struct tree *tree, const char *path, struct listing *listing,
               struct diag *diag);

/* Reads all of FILE into READER, if it is a regular file. Pipes and devices are never opened. */
bool tree_read(struct listed_file file, size_t limit_mib, struct file_reader *reader,
               struct diag *diag);

/* Likewise, but at most the first COUNT bytes. An archive may have kept fewer. */
bool tree_peek(struct listed_file file, size_t count, struct file_reader *reader,
               struct diag *diag);

/* Whether anything is at PATH, even a dead link. */
bool tree_has(const struct tree *tree, const char *path);

/* False if PATH leads nowhere. */
bool tree_identify(const struct tree *tree, const char *path, struct identity *identity);

/* Whether the paths A and B lead to one thing. */
bool tree_same_file(const struct tree *tree, const char *a, const char *b);

bool tree_is_folder(const struct tree *tree, const char *path);

/* PATH with no links or dots in it, as a new string; NULL if it leads nowhere. */
char *tree_real_path(const struct tree *tree, const char *path, struct diag *diag);

void file_reader_free(struct file_reader *reader);

/* For a tree's own use: fills DIAG, and is false. */
#define tree_fail_too_large(limit_mib, diag)                                                       \
    diag_fail(diag, NOWHERE, "the file is larger than the limit of %zu MiB", (size_t)(limit_mib))

/* Reading files that are in no walk. Each read replaces what the buffer held. */

/* Reads FD, whatever it is, to its end. */
bool file_read_fd(int fd, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* Reads a regular file, or a pipe that already has its writer, as from `<(command)`. */
bool file_read(struct listed_file file, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* Reads the first COUNT bytes of a regular file, or all that it has. Sets errno on failure. */
bool file_peek(const char *path, size_t count, struct buf *bytes);
