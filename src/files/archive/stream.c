/*
 * libarchive is made to get what it can out of a damaged archive, and a grader needs the opposite.
 * It never checks the sum at the end of a gzip, so zlib does that layer. It stops reading a tar at
 * the end mark, short of the sums of xz and the like, so it is told to go on. And it takes a tar
 * that is cut between two entries for a whole one, so the end mark is looked for.
 */
#include "files/archive/stream.h"

#include <errno.h>
#include <stdio.h>
#include <sys/param.h>

#define GZIP_MAGIC "\x1F\x8B"

enum { INFLATED_SIZE = 256 * 1024, TAR_BLOCK = 512, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

/*
 * Not mtree, whose entries are read from the disk, nor the compressors that run other programs.
 * Zip is apart, since the reader that starts at the front takes a cut one for whole.
 */
static const int formats[] = {
    ARCHIVE_FORMAT_TAR,  ARCHIVE_FORMAT_7ZIP,    ARCHIVE_FORMAT_RAR, ARCHIVE_FORMAT_RAR_V5,
    ARCHIVE_FORMAT_CPIO, ARCHIVE_FORMAT_ISO9660, ARCHIVE_FORMAT_CAB, ARCHIVE_FORMAT_LHA,
    ARCHIVE_FORMAT_AR,   ARCHIVE_FORMAT_XAR,
};
static const int filters[] = {
    ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ,  ARCHIVE_FILTER_LZMA,     ARCHIVE_FILTER_LZIP,
    ARCHIVE_FILTER_ZSTD,  ARCHIVE_FILTER_LZ4, ARCHIVE_FILTER_COMPRESS,
};

static struct span ahead(struct stream *stream, size_t count)
{
    return source_at(stream->source, &stream->window, stream->position, count);
}

static bool fail(struct stream *stream, int error, const char *reason)
{
    la.archive_set_error(stream->archive, error, "%s", reason);
    return false;
}

static la_ssize_t read_plain(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct stream *stream = context;
    const struct span next = ahead(stream, 1);
    stream->position += next.len;
    *bytes = next.data;
    return (la_ssize_t)next.len;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    struct stream *stream = context;
    const uint64_t from = whence == SEEK_SET   ? 0
                          : whence == SEEK_CUR ? stream->position
                                               : stream->source->size;
    if (from + (uint64_t)offset > INT64_MAX)
        return ARCHIVE_FATAL;
    stream->position = from + (uint64_t)offset;
    return (la_int64_t)stream->position;
}

static la_int64_t skip(struct archive *archive, void *context, la_int64_t wanted)
{
    (void)archive;
    struct stream *stream = context;
    const uint64_t left = stream->source->size - MIN(stream->position, stream->source->size);
    const uint64_t count = MIN((uint64_t)wanted, left);
    stream->position += count;
    return (la_int64_t)count;
}

static bool inflate_more(struct stream *stream)
{
    z_stream *inflater = &stream->inflater;
    const struct span next = ahead(stream, 1);
    inflater->next_in = (const Bytef *)next.data;
    inflater->avail_in = (uInt)MIN(next.len, INFLATED_SIZE);
    const int status = zlib.inflate(inflater, Z_NO_FLUSH);
    stream->position += (size_t)((const char *)inflater->next_in - next.data);
    if (status == Z_MEM_ERROR)
        out_of_memory();
    if (status != Z_STREAM_END)
        return status == Z_OK || fail(stream, EILSEQ, inflater->msg ? inflater->msg : "cut short");
    /* Several gzips may follow each other, and padding may follow the last. */
    stream->gzip_ended = !span_starts_with_nocase(ahead(stream, strlen(GZIP_MAGIC)), GZIP_MAGIC);
    return zlib.inflateReset(inflater) == Z_OK;
}

static la_ssize_t read_gzipped(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct stream *stream = context;
    *bytes = stream->inflater.next_out = (Bytef *)buf_reserve(&stream->inflated, INFLATED_SIZE);
    stream->inflater.avail_out = INFLATED_SIZE;
    while (!stream->gzip_ended && stream->inflater.avail_out > 0)
        if (!inflate_more(stream))
            return ARCHIVE_FATAL;
    return INFLATED_SIZE - stream->inflater.avail_out;
}

static void set_callbacks(struct stream *stream)
{
    struct archive *archive = stream->archive;
    la.archive_read_set_callback_data(archive, stream);
    la.archive_read_set_read_callback(archive, stream->gzipped ? read_gzipped : read_plain);
    if (!stream->gzipped) {
        la.archive_read_set_seek_callback(archive, seek);
        la.archive_read_set_skip_callback(archive, skip);
    }
}

bool stream_open(struct stream *stream, struct archive_source *source, enum zeros zeros)
{
    *stream = (struct stream){.archive = la.archive_read_new(), .source = source};
    struct archive *archive = stream->archive;
    stream->gzipped = source_starts_with(source, GZIP_MAGIC);
    if (!archive || (stream->gzipped && zlib.inflateInit2_(&stream->inflater, GZIP_WINDOW_BITS,
                                                           ZLIB_VERSION, sizeof(z_stream)) != Z_OK))
        out_of_memory();
    la.archive_read_support_format_zip_seekable(archive);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        la.archive_read_support_format_by_code(archive, formats[i]);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        la.archive_read_support_filter_by_code(archive, filters[i]);
    set_callbacks(stream);
    return (zeros == ZEROS_END ||
            la.archive_read_set_options(archive, "tar:read_concatenated_archives") == ARCHIVE_OK) &&
           la.archive_read_open1(archive) == ARCHIVE_OK;
}

static bool is_tar(const struct stream *stream)
{
    return (la.archive_format(stream->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

/* The bytes that it took to find the latest header, or the end. */
static la_int64_t since_last_entry(const struct stream *stream)
{
    return la.archive_filter_bytes(stream->archive, 0) -
           la.archive_read_header_position(stream->archive);
}

bool stream_may_have_passed_zeros(const struct stream *stream)
{
    return is_tar(stream) && since_last_entry(stream) > TAR_BLOCK;
}

bool stream_finish(struct stream *stream)
{
    struct archive *archive = stream->archive;
    if (is_tar(stream) && since_last_entry(stream) < TAR_BLOCK)
        return fail(stream, EILSEQ, "cut short");
    /* Other formats end where they say, so little can be left. */
    const void *rest = NULL;
    for (int tries = 0; stream->gzipped && !stream->gzip_ended; tries++)
        if (read_gzipped(archive, stream, &rest) < 0 || tries == 4)
            return fail(stream, EILSEQ, "it does not end as a gzip should");
    return true;
}

void stream_close(struct stream *stream)
{
    la.archive_read_free(stream->archive);
    if (stream->gzipped)
        zlib.inflateEnd(&stream->inflater);
    buf_free(&stream->window.bytes);
    buf_free(&stream->inflated);
}
