/* Reading files that are in no walk. Each read replaces what the buffer held. */
#pragma once

#include "files/tree.h"

/* Reads FD, whatever it is, to its end. */
bool file_read_fd(int fd, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* Reads a regular file, or a pipe that already has its writer, as from `<(command)`. */
bool file_read(const char *path, size_t limit_mib, struct buf *bytes, struct diag *diag);

/* The same, or else a file of an archive. */
bool file_read_in(const struct tree *tree, const char *path, size_t limit_mib, struct buf *bytes,
                  struct diag *diag);

/* Reads the first COUNT bytes of a regular file, or all that it has. Sets errno on failure. */
bool file_peek(const char *path, size_t count, struct buf *bytes);
