/* libarchive, set up to read a source: the formats that are safe, and gzip through zlib. */
#pragma once

#include "files/archive/libraries.h"
#include "files/archive/source.h"

struct stream {
    struct archive *archive;
    struct source *source;
    struct window window;
    uint64_t position;

    bool gzipped;
    bool gzip_ended;
    z_stream inflater;
    struct buf inflated;
};

/* On failure the archive has the reason. STREAM must not move; close it either way. */
bool stream_open(struct stream *stream, struct source *source);

/* After the last entry: whether the archive ended as a whole one does. */
bool stream_finish(struct stream *stream);

void stream_close(struct stream *stream);
