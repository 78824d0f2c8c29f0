#include "files/archive/unpack.h"

#include "base/utf8.h"
#include "files/archive/entry_name.h"
#include "files/archive/stream.h"
#include "files/archive/zip_directory.h"

#include <sys/param.h>

/* To pass over a file in anything but a zip is to unpack it, so there is a limit to that too. */
enum { PASSED_FOR_EACH_KEPT = 32, CHUNK = 64 * 1024 };

struct unpacker {
    struct stream stream;
    struct allowance *allowance;
    struct memory_tree *memory;
    struct archive_entry *entry;
    size_t top_length; /* with its slash */
    struct buf path;   /* of the entry, from the top's own path on */
    struct buf bytes;
    bool may_have_a_hole;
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
    const char *reason = archive_reason(unpacker->stream.archive);
    return span_contains_nocase(span_of(reason), "encrypt") ? fail_encrypted(diag)
                                                            : fail_damaged(unpacker, reason, diag);
}

/* Reads until the entry ends or there are COUNT bytes. A bad checksum is only a warning. */
static bool read_up_to(struct unpacker *unpacker, size_t count, struct diag *diag)
{
    struct buf *bytes = &unpacker->bytes;
    for (la_ssize_t got = 1; got > 0 && bytes->len < count;) {
        const size_t room = MIN(count - bytes->len, CHUNK);
        got = la.archive_read_data(unpacker->stream.archive, buf_reserve(bytes, room), room);
        if (got < 0)
            return fail_to_read(unpacker, diag);
        buf_set_len(bytes, bytes->len + (size_t)got);
    }
    return true;
}

/* Reads a file that is not kept, for its checksum, while that is cheap. */
static bool pass_over(struct unpacker *unpacker, uint64_t size, struct diag *diag)
{
    struct allowance *allowance = unpacker->allowance;
    const uint64_t budget = (uint64_t)allowance->most_mib * MIB;
    const bool cheap = size <= allowance->file_mib * MIB && allowance->bytes_passed <= budget;
    if (!cheap && format_of(unpacker) == ARCHIVE_FORMAT_ZIP)
        return true;
    allowance->bytes_passed += MIN(size, PASSED_FOR_EACH_KEPT * budget + 1);
    if (allowance->bytes_passed > PASSED_FOR_EACH_KEPT * budget)
        return diag_fail(diag, NOWHERE, "the archive unpacks to more than the limit of %zu MiB",
                         PASSED_FOR_EACH_KEPT * allowance->most_mib);
    return !cheap || read_up_to(unpacker, size + 1, diag);
}

static bool read_file(struct unpacker *unpacker, struct member *member, struct diag *diag)
{
    struct allowance *allowance = unpacker->allowance;
    const size_t limit = allowance->file_mib * MIB;
    const uint64_t size = (uint64_t)la.archive_entry_size(unpacker->entry);
    if (!read_up_to(unpacker, ARCHIVE_HEAD, diag))
        return false;
    const size_t head = unpacker->bytes.len;
    const bool wanted =
        allowance->wanted(unpacker->path.data, buf_span(&unpacker->bytes), allowance->context);
    const bool ok =
        head < ARCHIVE_HEAD || (wanted && size <= limit ? read_up_to(unpacker, limit + 1, diag)
                                                        : pass_over(unpacker, size, diag));
    allowance->entries += wanted;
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
        entry_name_decode(span_of(target ? target : "/"), false, &unpacker->bytes);
        *member = (struct member){MEMBER_LINK, buf_span(&unpacker->bytes)};
    } else if (original && !has_data) {
        entry_name_add_path(span_of(original), is_from_windows(unpacker), &unpacker->bytes);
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

static bool keep(struct unpacker *unpacker, struct member member, struct diag *diag)
{
    struct allowance *allowance = unpacker->allowance;
    const uint64_t before = memory_tree_size(unpacker->memory);
    const bool ok = memory_tree_add(unpacker->memory, entry_path(unpacker), member, diag);
    allowance->bytes += memory_tree_size(unpacker->memory) - before;
    if (allowance->entries > allowance->most_entries)
        return diag_fail(diag, NOWHERE, "the archive has more than the limit of %zu files",
                         allowance->most_entries);
    if (allowance->bytes > (uint64_t)allowance->most_mib * MIB)
        return diag_fail(diag, NOWHERE, "the archive holds more than the limit of %zu MiB",
                         allowance->most_mib);
    return ok;
}

static bool take_entry(struct unpacker *unpacker, struct diag *diag)
{
    const char *name = la.archive_entry_pathname(unpacker->entry);
    if (!name)
        return fail_damaged(unpacker, "a name in it is not text", diag);
    if (la.archive_entry_is_encrypted(unpacker->entry))
        return fail_encrypted(diag);
    entry_name_add_path(span_of(name), is_from_windows(unpacker), &unpacker->path);
    struct member member = {0};
    const bool ok = read_member(unpacker, &member, diag) && keep(unpacker, member, diag);
    buf_set_len(&unpacker->path, unpacker->top_length);
    return ok;
}

static bool take_entries(struct unpacker *unpacker, uint64_t *count, struct diag *diag)
{
    for (*count = 0;; ++*count) {
        const int status = la.archive_read_next_header(unpacker->stream.archive, &unpacker->entry);
        if (status == ARCHIVE_EOF)
            return stream_finish(&unpacker->stream) || fail_to_read(unpacker, diag);
        /* A tar's headers have a sum, so it warns only of a name that is not UTF-8. */
        if (status != ARCHIVE_OK &&
            (status != ARCHIVE_WARN || format_of(unpacker) != ARCHIVE_FORMAT_TAR))
            return fail_to_read(unpacker, diag);
        unpacker->may_have_a_hole |= stream_may_have_passed_zeros(&unpacker->stream);
        if (!take_entry(unpacker, diag))
            return false;
    }
}

static bool has_next_header(const struct stream *stream)
{
    struct archive_entry *entry;
    const int status = la.archive_read_next_header(stream->archive, &entry);
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

/* Zeros where files were look like a tar's end, so a reader that stops there finds too few. */
static uint64_t count_before_zeros(struct archive_source *source)
{
    struct stream stream;
    uint64_t count = 0;
    if (stream_open(&stream, source, ZEROS_END))
        while (has_next_header(&stream))
            count++;
    stream_close(&stream);
    return count;
}

static bool take_all(struct unpacker *unpacker, struct archive_source *source, struct diag *diag)
{
    const bool is_zip = source_starts_with(source, "PK\3\4");
    const char *fault = NULL;
    uint64_t listed = 0;
    uint64_t taken = 0;
    if (source->size == 0)
        return diag_fail(diag, NOWHERE, "the file is empty, wanted an archive");
    if (is_zip && !zip_directory_check(source, &listed, &fault))
        return fail_damaged(unpacker, fault, diag);
    const bool ok = stream_open(&unpacker->stream, source, ZEROS_PASSED)
                        ? take_entries(unpacker, &taken, diag)
                        : fail_to_read(unpacker, diag);
    stream_close(&unpacker->stream);
    if (!is_zip)
        listed = ok && unpacker->may_have_a_hole ? count_before_zeros(source) : taken;
    return ok &&
           (taken == listed || fail_damaged(unpacker, "some of its files cannot be found", diag));
}

bool unpack(struct archive_source *source, struct allowance *allowance, struct memory_tree *memory,
            struct diag *diag)
{
    struct unpacker unpacker = {.allowance = allowance, .memory = memory};
    buf_printf(&unpacker.path, "%s/", memory_tree_as_tree(memory)->top);
    unpacker.top_length = unpacker.path.len;
    const bool ok = take_all(&unpacker, source, diag);
    buf_free(&unpacker.path);
    buf_free(&unpacker.bytes);
    /* To the library, a failed read looked like the end of the file. */
    return source->error == 0 ? ok : diag_fail(diag, NOWHERE, "%s", strerror(source->error));
}
