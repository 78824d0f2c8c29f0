/* The bytes of an archive, from a file of the disk or from memory, to be read at any offset. */
#pragma once

#include "files/tree.h"

struct archive_source {
    int fd;                    /* -1 if the bytes are in memory */
    struct file_reader memory; /* then, all of them */
    uint64_t size;
    int error; /* of the first read that failed, or 0 */
};

/* A file that is not on the disk is copied, up to LIMIT_MIB. Close SOURCE either way. */
bool source_open(struct archive_source *source, struct listed_file file, size_t limit_mib,
                 struct diag *diag);

void source_close(struct archive_source *source);

/* A part of a source that was read, so that small reads near each other cost one. Starts zeroed. */
struct window {
    struct buf bytes;
    uint64_t offset;
};

/*
 * The bytes from OFFSET on, until WINDOW is used again. There are at least COUNT, unless the source
 * ends or fails first.
 */
struct span source_at(struct archive_source *source, struct window *window, uint64_t offset,
                      size_t count);

bool source_starts_with(struct archive_source *source, const char *bytes);
