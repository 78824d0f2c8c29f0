/* Reading whole files, up to a limit in MiB. Each read replaces what the buffer held. */
#pragma once

#include "base/diag.h"

enum { MIB = 1024 * 1024 };

/* Reads FD, whatever it is, to its end. */
bool file_read_fd(int fd, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* Reads a regular file, or a pipe that already has its writer, as from `<(command)`. */
bool file_read(const char *path, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* Reads the first COUNT bytes of a regular file, or all that it has. Sets errno on failure. */
bool file_peek(const char *path, size_t count, struct buf *bytes);

/* A path, and what its folder's listing said about it. */
struct listed_file {
    const char *path;
    bool regular; /* itself a regular file, not a link or anything else */
};

/* Reads small files in three system calls each, by keeping their folder open. Starts zeroed. */
struct file_reader {
    struct buf bytes; /* of the file last read */
    struct buf folder;
    bool folder_open;
    int folder_fd;
};

/* Reads FILE if it is, or leads to, a regular file. Pipes and devices are never opened. */
bool file_reader_read(struct file_reader *reader, struct listed_file file, size_t limit_mib,
                      struct diag *diag);

void file_reader_free(struct file_reader *reader);
