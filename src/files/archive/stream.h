/* libarchive, set up to read a source: the formats that are safe, and gzip through zlib. */
#pragma once

#include "files/archive/libraries.h"
#include "files/archive/source.h"

struct stream {
    struct archive *archive;
    struct archive_source *source;
    struct window window;
    uint64_t position;

    bool gzipped;
    bool gzip_ended;
    z_stream inflater;
    struct buf inflated;
};

/* What to do at a block of zeros in a tar, which is meant to be its end. */
enum zeros { ZEROS_PASSED, ZEROS_END };

/* On failure the archive has the reason. STREAM must not move; close it either way. */
bool stream_open(struct stream *stream, struct archive_source *source, enum zeros zeros);

/* After a header: whether more than that was read, which may also have been a long name. */
bool stream_may_have_passed_zeros(const struct stream *stream);

/* After the last entry: whether the archive ended as a whole one does. */
bool stream_finish(struct stream *stream);

void stream_close(struct stream *stream);
