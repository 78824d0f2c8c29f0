/*
 * libarchive tries to recover what it can from a damaged archive. A grader needs the opposite,
 * because a lost answer file would go unnoticed, so this file adds four checks:
 *
 * - libarchive does not check the checksum at the end of a gzip, so zlib reads that layer.
 * - It stops at a tar's end mark, before the checksum of xz and the like, so it is told to go on.
 * - It accepts a tar that is cut between two entries, so the end mark is required.
 * - It trusts the names in a zip, so zip_directory.c compares them with the zip's directory.
 */
#include "archive/read.h"

#include "archive/libraries.h"
#include "archive/memtree.h"

#include "archive/zip_directory.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * Turns the backslashes in the LENGTH bytes of PATH into slashes. In an undecoded path, one may be
 * half of a character. It is that if the path has slashes of its own; otherwise this fails.
 */
static bool replace_backslashes(char *path, size_t length)
{
    const struct span whole = {path, length};
    const bool is_decoded = utf8_is_valid(whole);
    const bool has_slashes = span_count(whole, '/') > 0;
    bool is_certain = true;
    for (size_t i = 0; i < length; i++) {
        if (path[i] != '\\')
            continue;
        if (is_decoded || !may_be_half_a_character(whole, i))
            path[i] = '/';
        else
            is_certain = has_slashes;
    }
    return is_certain;
}

bool entry_name_add_path(struct span name, const char *encoding, bool from_windows, struct buf *out)
{
    const size_t start = out->len;
    decode_file_name(name, encoding, out);
    bool is_certain = true;
    if (from_windows && out->len > start)
        is_certain = replace_backslashes(out->data + start, out->len - start);
    size_t end = start;
    for (struct span rest = span_skip(buf_span(out), start), part; span_split(&rest, '/', &part);) {
        if (part.len <= strlen("..") && span_only_has(part, "."))
            continue;
        if (end > start)
            out->data[end++] = '/';
        memmove(out->data + end, part.data, part.len);
        end += part.len;
    }
    buf_set_len(out, end);
    return is_certain;
}

enum { BLOCK_SIZE = 64 * 1024, TAR_BLOCK = 512 };

/* One pass of libarchive over a file. */
struct archive_stream {
    struct archive *archive;
    gzFile gzip; /* NULL unless the file is gzipped */
    char block[BLOCK_SIZE];
};

/* A block of zeros marks the end of a tar, but damage can leave one in the middle. */
enum at_zeros { CONTINUE_AT_ZEROS, STOP_AT_ZEROS };

/*
 * The mtree format is left out because its entries are read from the disk, and so are the
 * compressors that run other programs. Zip is enabled separately, because only the seekable reader
 * notices a truncated file.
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

static bool fail(struct archive_stream *stream, const char *reason)
{
    la.archive_set_error(stream->archive, EILSEQ, "%s", reason);
    return false;
}

static la_ssize_t read_gzip(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct archive_stream *stream = context;
    *bytes = stream->block;
    const int count = zlib.gzread(stream->gzip, stream->block, sizeof stream->block);
    int status;
    const char *message = zlib.gzerror(stream->gzip, &status);
    if (status == Z_OK)
        return count;
    /* zlib starts its message with the name of the descriptor. */
    const char *cause = strstr(message, ": ");
    if (cause)
        message = cause + strlen(": ");
    fail(stream, status == Z_BUF_ERROR ? "it is truncated" : message);
    return ARCHIVE_FATAL;
}

static bool starts_with(int fd, const char *magic)
{
    char head[4];
    const ssize_t count = pread(fd, head, sizeof head, 0);
    return count > 0 && span_starts_with((struct span){head, (size_t)count}, magic);
}

/* After a failure, the archive has the reason. STREAM must not move, and must always be closed. */
static bool stream_open(struct archive_stream *stream, int fd, enum at_zeros at_zeros)
{
    struct archive *archive = stream->archive = la.archive_read_new();
    stream->gzip = NULL;
    if (!archive)
        out_of_memory();
    la.archive_read_support_format_zip_seekable(archive);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        la.archive_read_support_format_by_code(archive, formats[i]);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        la.archive_read_support_filter_by_code(archive, filters[i]);
    if (at_zeros == CONTINUE_AT_ZEROS &&
        la.archive_read_set_options(archive, "tar:read_concatenated_archives") != ARCHIVE_OK)
        return false;

    lseek(fd, 0, SEEK_SET);
    if (!starts_with(fd, "\x1F\x8B"))
        return la.archive_read_open_fd(archive, fd, BLOCK_SIZE) == ARCHIVE_OK;
    stream->gzip = zlib.gzdopen(fcntl(fd, F_DUPFD_CLOEXEC, 0), "r");
    if (!stream->gzip)
        return fail(stream, strerror(errno));
    return la.archive_read_open(archive, stream, NULL, read_gzip, NULL) == ARCHIVE_OK;
}

static bool is_tar(const struct archive_stream *stream)
{
    return (la.archive_format(stream->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

/* Returns how many bytes were read to find the latest header, or the end of the archive. */
static la_int64_t since_last_entry(const struct archive_stream *stream)
{
    return la.archive_filter_bytes(stream->archive, 0) -
           la.archive_read_header_position(stream->archive);
}

/* Whether more than one block was read for the latest header: zeros, or else a long name. */
static bool may_have_skipped_zeros(const struct archive_stream *stream)
{
    return is_tar(stream) && since_last_entry(stream) > TAR_BLOCK;
}

/* Checks, after the last entry, that the archive is not truncated. */
static bool stream_finish(struct archive_stream *stream)
{
    if (is_tar(stream) && since_last_entry(stream) < TAR_BLOCK)
        return fail(stream, "it is truncated");
    /* The gzip's checksum is at its very end, which is at most a little padding away. */
    enum { MAX_PADDING_BLOCKS = 16 };
    const void *ignored;
    la_ssize_t count = stream->gzip ? 1 : 0;
    for (int blocks = 0; count > 0 && blocks <= MAX_PADDING_BLOCKS; blocks++)
        count = read_gzip(stream->archive, stream, &ignored);
    return count == 0 || fail(stream, "the gzip data ends incorrectly");
}

static void stream_close(struct archive_stream *stream)
{
    la.archive_read_free(stream->archive);
    if (stream->gzip)
        zlib.gzclose(stream->gzip);
}

/* Except in a zip, skipping a file means decompressing it, so skipped bytes have a limit too. */
enum { SKIPPED_PER_KEPT_BYTE = 32 };

struct unpacker {
    struct archive_stream stream;
    struct archive_limits *limits;
    const char *encoding; /* of the names that are not UTF-8, or NULL */
    struct memory_tree *memory;
    struct archive_entry *entry;
    size_t top_length; /* the length of the archive's own path, plus a slash */
    struct buf path;   /* of the current entry, starting with the archive's own path */
    struct buf bytes;
    bool may_have_a_hole;
    bool has_inner_archives; /* that were not kept in memory */
};

static int format_of(const struct unpacker *unpacker)
{
    return la.archive_format(unpacker->stream.archive) & ARCHIVE_FORMAT_BASE_MASK;
}

static bool is_from_windows(const struct unpacker *unpacker)
{
    return format_of(unpacker) != ARCHIVE_FORMAT_TAR && format_of(unpacker) != ARCHIVE_FORMAT_CPIO;
}

static struct span entry_path(const struct unpacker *unpacker)
{
    return span_skip(buf_span(&unpacker->path), unpacker->top_length);
}

static bool fail_damaged(const struct unpacker *unpacker, const char *reason, struct diag *diag)
{
    const struct span path = entry_path(unpacker);
    return diag_fail(
        diag, NOWHERE, "the archive is damaged, or of a kind that cannot be read: %s%s%.*s",
        excerpt(path).text, path.len > 0 ? ": " : "", (int)strcspn(reason, "\n"), reason);
}

static bool fail_encrypted(struct diag *diag)
{
    return diag_fail(diag, NOWHERE, "the archive is encrypted; pack it again with no password");
}

static bool fail_to_read(const struct unpacker *unpacker, struct diag *diag)
{
    if (la.archive_errno(unpacker->stream.archive) == EIO)
        return diag_fail(diag, NOWHERE, "%s", strerror(EIO));
    const char *reason = archive_reason(unpacker->stream.archive);
    return span_contains_nocase(span_of(reason), "encrypt") ? fail_encrypted(diag)
                                                            : fail_damaged(unpacker, reason, diag);
}

/* Reads until the entry ends or there are COUNT bytes. libarchive only warns of a bad checksum. */
static bool read_up_to(struct unpacker *unpacker, size_t count, struct diag *diag)
{
    struct buf *bytes = &unpacker->bytes;
    for (la_ssize_t got = 1; got > 0 && bytes->len < count;) {
        const size_t room = MIN(count - bytes->len, BLOCK_SIZE);
        got = la.archive_read_data(unpacker->stream.archive, buf_reserve(bytes, room), room);
        if (got < 0)
            return fail_to_read(unpacker, diag);
        buf_set_len(bytes, bytes->len + (size_t)got);
    }
    return true;
}

/* Skips a file that is not kept. If it is small enough, it is still read to check its checksum. */
static bool skip_file(struct unpacker *unpacker, uint64_t size, struct diag *diag)
{
    struct archive_limits *limits = unpacker->limits;
    const uint64_t budget = (uint64_t)limits->max_mib * MIB;
    const bool cheap = size <= limits->file_mib * MIB && limits->bytes_skipped <= budget;
    if (!cheap && format_of(unpacker) == ARCHIVE_FORMAT_ZIP)
        return true;
    limits->bytes_skipped += MIN(size, SKIPPED_PER_KEPT_BYTE * budget + 1);
    if (limits->bytes_skipped > SKIPPED_PER_KEPT_BYTE * budget)
        return diag_fail(diag, NOWHERE, "the archive unpacks to more than the limit of %zu MiB",
                         SKIPPED_PER_KEPT_BYTE * limits->max_mib);
    return !cheap || read_up_to(unpacker, size + 1, diag);
}

/*
 * A student's zip can be mostly video. So a large inner archive is not kept, but is read again when
 * it is opened, and only the files that are wanted from it count against a limit.
 */
static size_t inner_archive_limit(const struct archive_limits *limits)
{
    const bool has_room = limits->memory < (uint64_t)limits->max_mib * MIB / 4;
    return has_room ? MIB : ARCHIVE_HEAD;
}

static bool read_file(struct unpacker *unpacker, struct member *member, struct diag *diag)
{
    struct archive_limits *limits = unpacker->limits;
    const uint64_t size = (uint64_t)la.archive_entry_size(unpacker->entry);
    const size_t limit = archive_has_name(buf_span(&unpacker->path)) ? inner_archive_limit(limits)
                                                                     : limits->file_mib * MIB;
    unpacker->has_inner_archives |= size > limit && archive_has_name(buf_span(&unpacker->path));
    if (!read_up_to(unpacker, ARCHIVE_HEAD, diag))
        return false;
    const size_t head = unpacker->bytes.len;
    const bool wanted =
        limits->wanted(unpacker->path.data, buf_span(&unpacker->bytes), limits->context);
    const bool ok =
        head < ARCHIVE_HEAD || (wanted && size <= limit ? read_up_to(unpacker, limit + 1, diag)
                                                        : skip_file(unpacker, size, diag));
    limits->entries += wanted;
    if (!wanted)
        *member = (struct member){.kind = MEMBER_UNWANTED};
    else if (MAX(size, unpacker->bytes.len) > limit)
        *member = (struct member){MEMBER_TOO_LARGE, {unpacker->bytes.data, head}};
    else
        *member = (struct member){MEMBER_FILE, buf_span(&unpacker->bytes)};
    return ok;
}

static bool read_member(struct unpacker *unpacker, struct member *member, struct diag *diag)
{
    struct archive_entry *entry = unpacker->entry;
    const mode_t type = la.archive_entry_filetype(entry);
    const char *target = la.archive_entry_symlink(entry);
    const char *original = la.archive_entry_hardlink(entry);
    const bool has_data = la.archive_entry_size(entry) != 0;
    buf_clear(&unpacker->bytes);
    if (type == AE_IFLNK) {
        decode_file_name(span_of(target ? target : "/"), unpacker->encoding, &unpacker->bytes);
        *member = (struct member){MEMBER_LINK, buf_span(&unpacker->bytes)};
    } else if (original && !has_data) {
        entry_name_add_path(span_of(original), unpacker->encoding, is_from_windows(unpacker),
                            &unpacker->bytes);
        *member = (struct member){MEMBER_HARD_LINK, buf_span(&unpacker->bytes)};
    } else if (type == AE_IFDIR && has_data && format_of(unpacker) == ARCHIVE_FORMAT_ZIP) {
        return fail_damaged(unpacker, "a file in it is marked as a folder", diag);
    } else if (type == AE_IFDIR || (type != AE_IFREG && !has_data)) {
        *member = (struct member){.kind = type == AE_IFDIR ? MEMBER_FOLDER : MEMBER_SPECIAL};
    } else {
        return read_file(unpacker, member, diag);
    }
    return true;
}

static bool add_member(struct unpacker *unpacker, struct member member, struct diag *diag)
{
    struct archive_limits *limits = unpacker->limits;
    const uint64_t before = memory_tree_size(unpacker->memory);
    const bool ok = memory_tree_add(unpacker->memory, entry_path(unpacker), member, diag);
    limits->memory += memory_tree_size(unpacker->memory) - before;
    if (member.kind == MEMBER_FILE)
        limits->bytes += member.bytes.len;
    if (limits->entries > limits->max_entries)
        return diag_fail(diag, NOWHERE, "the archive has more than the limit of %zu files",
                         limits->max_entries);
    /* The limit is on the files' contents. Their names get a quarter as much again. */
    const uint64_t budget = (uint64_t)limits->max_mib * MIB;
    if (limits->bytes > budget || limits->memory > budget + budget / 4)
        return diag_fail(diag, NOWHERE, "the archive holds more than the limit of %zu MiB",
                         limits->max_mib);
    return ok;
}

static bool take_entry(struct unpacker *unpacker, struct diag *diag)
{
    const char *name = la.archive_entry_pathname(unpacker->entry);
    if (!name)
        return fail_damaged(unpacker, "a name in it is not text", diag);
    if (la.archive_entry_is_encrypted(unpacker->entry))
        return fail_encrypted(diag);
    if (!entry_name_add_path(span_of(name), unpacker->encoding, is_from_windows(unpacker),
                             &unpacker->path))
        return diag_fail(diag, NOWHERE,
                         "the name '%s' is not UTF-8, and its backslash may be half of a "
                         "character; " ENCODING_ADVICE,
                         excerpt(span_of(name)).text);
    struct member member = {0};
    const bool ok = read_member(unpacker, &member, diag) && add_member(unpacker, member, diag);
    buf_set_len(&unpacker->path, unpacker->top_length);
    return ok;
}

static bool take_entries(struct unpacker *unpacker, uint64_t *count, struct diag *diag)
{
    for (*count = 0;; ++*count) {
        const int status = la.archive_read_next_header(unpacker->stream.archive, &unpacker->entry);
        if (status == ARCHIVE_EOF)
            return stream_finish(&unpacker->stream) || fail_to_read(unpacker, diag);
        /* A tar's headers have a checksum, so a warning only means a name that is not UTF-8. */
        if (status != ARCHIVE_OK &&
            (status != ARCHIVE_WARN || format_of(unpacker) != ARCHIVE_FORMAT_TAR))
            return fail_to_read(unpacker, diag);
        unpacker->may_have_a_hole |= may_have_skipped_zeros(&unpacker->stream);
        if (!take_entry(unpacker, diag))
            return false;
    }
}

static bool has_next_header(const struct archive_stream *stream, struct archive_entry **entry)
{
    const int status = la.archive_read_next_header(stream->archive, entry);
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

/* Counts the entries before the first block of zeros. A tar with a hole has more after it. */
static uint64_t count_before_zeros(int fd)
{
    struct archive_stream stream;
    uint64_t count = 0;
    if (stream_open(&stream, fd, STOP_AT_ZEROS))
        for (struct archive_entry *entry; has_next_header(&stream, &entry);)
            count++;
    stream_close(&stream);
    return count;
}

static bool unpack(struct unpacker *unpacker, int fd, struct diag *diag)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return diag_fail_errno(diag);
    if (status.st_size == 0)
        return diag_fail(diag, NOWHERE, "the file is empty; expected an archive");
    const bool is_zip = starts_with(fd, "PK\3\4");
    uint64_t listed = 0;
    const char *fault = is_zip ? zip_directory_check(fd, (uint64_t)status.st_size, &listed) : NULL;
    if (fault)
        return fail_damaged(unpacker, fault, diag);

    uint64_t taken = 0;
    const bool ok = stream_open(&unpacker->stream, fd, CONTINUE_AT_ZEROS)
                        ? take_entries(unpacker, &taken, diag)
                        : fail_to_read(unpacker, diag);
    stream_close(&unpacker->stream);
    if (!ok)
        return false;
    if (!is_zip)
        listed = unpacker->may_have_a_hole ? count_before_zeros(fd) : taken;
    return taken == listed || fail_damaged(unpacker, "some of its files cannot be found", diag);
}

static const char *const extensions[] = {
    ".zip", ".zipx", ".tar",  ".tgz", ".tbz", ".tbz2", ".txz",  ".tzst",
    ".gz",  ".bz2",  ".xz",   ".zst", ".lz",  ".lz4",  ".lzma", ".tar.Z",
    ".7z",  ".rar",  ".cpio", ".iso", ".cab", ".lzh",  ".xar",
};

static const struct {
    size_t offset;
    const char *bytes;
} signatures[] = {
    {0, "PK\3\4"},           {0, "PK\5\6"},           {257, "ustar"},        {0, "\x1F\x8B"},
    {4, "1AY&SY"},           {0, "\xFD\x37zXZ"},      {0, "7z\xBC\xAF\x27"}, {0, "Rar!\x1A"},
    {0, "\x28\xB5\x2F\xFD"}, {0, "\x04\x22\x4D\x18"}, {0, "LZIP\1"},         {0, "\x1F\x9D"},
    {0, "!<arch>\n"},
};

bool archive_has_name(struct span name)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (span_ends_with_nocase(name, extensions[i]))
            return true;
    return false;
}

bool archive_has_signature(struct span head)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const struct span bytes = span_of(signatures[i].bytes);
        if (head.len > signatures[i].offset &&
            span_common_prefix(span_skip(head, signatures[i].offset), bytes) == bytes.len)
            return true;
    }
    return false;
}

bool archive_is_supported(struct diag *diag)
{
    return archive_libraries_load(diag);
}

/* Writes the current entry of STREAM to FD. */
static bool copy_entry(struct archive_stream *stream, int fd, struct diag *diag)
{
    enum { MAX_INNER_MIB = 2048 };
    char block[BLOCK_SIZE];
    uint64_t total = 0;
    for (la_ssize_t got; (got = la.archive_read_data(stream->archive, block, sizeof block)) != 0;) {
        if (got < 0)
            return diag_fail(diag, NOWHERE, "the archive is damaged: %s",
                             archive_reason(stream->archive));
        if ((total += (uint64_t)got) > (uint64_t)MAX_INNER_MIB * MIB)
            return tree_fail_too_large(MAX_INNER_MIB, diag);
        if (write(fd, block, (size_t)got) != got)
            out_of_memory();
    }
    return true;
}

/* Copies FILE, which its tree did not keep, to FD. If it cannot be found, DIAG stays as it is. */
static bool copy_from_source(struct listed_file file, int fd, struct diag *diag)
{
    struct diag ignored;
    struct file_reader reader = {0};
    char *real = memory_tree_source(file.tree) >= 0 && tree_peek(file, 0, &reader, &ignored)
                     ? tree_real_path(file.tree, file.path, &ignored)
                     : NULL;
    file_reader_free(&reader);
    if (!real)
        return false;
    struct unpacker source = {0};
    bool found = false;
    bool ok = stream_open(&source.stream, memory_tree_source(file.tree), CONTINUE_AT_ZEROS);
    while (ok && !found && has_next_header(&source.stream, &source.entry)) {
        const char *name = la.archive_entry_pathname(source.entry);
        buf_clear(&source.path);
        entry_name_add_path(span_of(name ? name : ""), decode_stated_encoding(),
                            is_from_windows(&source), &source.path);
        found = strcmp(buf_string(&source.path), real + strlen(file.tree->top) + 1) == 0;
    }
    ok = found && copy_entry(&source.stream, fd, diag);
    stream_close(&source.stream);
    buf_free(&source.path);
    free(real);
    return ok;
}

static int open_on_disk(struct listed_file file, struct diag *diag)
{
    struct file_reader reader = {0};
    /* Peeking refuses a pipe or a device without opening it. */
    const bool is_regular = tree_peek(file, 0, &reader, diag);
    file_reader_free(&reader);
    if (!is_regular)
        return -1;
    const int fd = open(file.path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        diag_set(diag, NOWHERE, "%m");
    return fd;
}

/* Writes FILE, which is in another archive, to the memory file FD. */
static bool copy_inner_archive(struct listed_file file, size_t limit_mib, int fd, struct diag *diag)
{
    struct file_reader reader = {0};
    const bool is_kept = tree_read(file, limit_mib, &reader, diag);
    const struct span bytes = buf_span(&reader.bytes);
    if (is_kept && write(fd, bytes.data, bytes.len) != (ssize_t)bytes.len)
        out_of_memory();
    file_reader_free(&reader);
    return is_kept || copy_from_source(file, fd, diag);
}

/* Returns a descriptor for FILE, or -1. A file in another archive is copied to a memory file. */
static int open_archive_file(struct listed_file file, size_t limit_mib, struct diag *diag)
{
    if (file.tree == &disk)
        return open_on_disk(file, diag);
    const int fd = memfd_create("archive", MFD_CLOEXEC);
    if (fd < 0) {
        diag_set(diag, NOWHERE, "%m");
        return -1;
    }
    if (copy_inner_archive(file, limit_mib, fd, diag))
        return fd;
    close(fd);
    return -1;
}

static struct tree *open_tree(struct listed_file file, const char *encoding,
                              struct archive_limits *limits, struct diag *diag)
{
    const int fd = open_archive_file(file, limits->file_mib, diag);
    if (fd < 0)
        return NULL;
    struct unpacker unpacker = {.limits = limits,
                                .encoding = encoding,
                                .memory = memory_tree_new(file.path, limits->file_mib)};
    buf_printf(&unpacker.path, "%s/", file.path);
    unpacker.top_length = unpacker.path.len;
    const bool ok = archive_libraries_load(diag) && unpack(&unpacker, fd, diag);
    if (unpacker.has_inner_archives)
        memory_tree_keep_source(unpacker.memory, fd);
    else
        close(fd);
    buf_free(&unpacker.path);
    buf_free(&unpacker.bytes);
    struct tree *tree = memory_tree_as_tree(unpacker.memory);
    if (ok)
        return tree;
    memory_tree_free(tree);
    return NULL;
}

struct tree *archive_open_as(struct listed_file file, const char *encoding,
                             struct archive_limits *limits, struct diag *diag)
{
    /* libarchive converts names to the locale's encoding, and gives NULL for one that it cannot. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    struct tree *tree = open_tree(file, encoding, limits, diag);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return tree;
}

struct tree *archive_open(struct listed_file file, struct archive_limits *limits, struct diag *diag)
{
    return archive_open_as(file, decode_stated_encoding(), limits, diag);
}

void archive_close(struct tree *tree)
{
    if (tree)
        memory_tree_free(tree);
}
