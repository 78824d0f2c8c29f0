/*
 * A zip has each name twice: in front of the entry's data, and in the directory at its end.
 * libarchive trusts the first, so one changed byte would turn 7.out into 7.ouu, and a checked case
 * into an unchecked one. The layouts are those of PKWARE's APPNOTE.TXT, section 4.3.
 */
#include "archive/zip_directory.h"

#include "base/buf.h"

#include <errno.h>
#include <sys/param.h>
#include <unistd.h>

enum { END_SIZE = 22, END_COUNT = 10, END_DIRECTORY_SIZE = 12, END_DIRECTORY_AT = 16 };
enum { LOCATOR_SIZE = 20, LOCATOR_END_AT = 8 };
enum { END64_SIZE = 56, END64_COUNT = 32, END64_DIRECTORY_SIZE = 40, END64_DIRECTORY_AT = 48 };
enum { LISTED_SIZE = 46, LISTED_NAME = 28, LISTED_EXTRA = 30, LISTED_NOTE = 32, LISTED_AT = 42 };
enum { LOCAL_SIZE = 30, LOCAL_NAME = 26 };

/* A part of the file that has been read, so that small reads near each other need one call. */
struct zip_window {
    struct buf bytes;
    uint64_t offset;
};

struct zip_directory {
    int fd;
    uint64_t file_size;
    int error;                      /* the errno of a read that failed, or 0 */
    struct zip_window window;       /* on the directory */
    struct zip_window local_window; /* on the entries */
    uint64_t at;
    uint64_t end;
    uint64_t count;
};

/* Returns the bytes from OFFSET on: at least COUNT of them, unless the file ends or fails first. */
static struct span read_at(struct zip_directory *directory, struct zip_window *window,
                           uint64_t offset, size_t count)
{
    enum { WINDOW_SIZE = 64 * 1024 };
    struct buf *bytes = &window->bytes;
    offset = MIN(offset, directory->file_size);
    if (offset < window->offset || offset + count > window->offset + bytes->len) {
        window->offset = offset;
        buf_clear(bytes);
        for (ssize_t got = 1; got > 0 && bytes->len < count;) {
            const size_t room = MAX(count, WINDOW_SIZE) - bytes->len;
            got =
                pread(directory->fd, buf_reserve(bytes, room), room, (off_t)(offset + bytes->len));
            if (got < 0)
                directory->error = errno;
            else
                buf_set_len(bytes, bytes->len + (size_t)got);
        }
    }
    return span_skip(buf_span(bytes), offset - window->offset);
}

static uint64_t number_at(struct span record, size_t offset, size_t size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | (uint8_t)record.data[offset + size];
    return number;
}

static bool is_record(struct span bytes, const char signature[4], size_t size)
{
    return bytes.len >= size && memcmp(bytes.data, signature, 4) == 0;
}

static struct span bytes_at(struct zip_directory *directory, uint64_t offset, size_t count)
{
    return read_at(directory, &directory->window, offset, count);
}

/*
 * The directory must end where the end record starts. Otherwise a truncated zip could pass if it
 * happens to end with another zip that it contains.
 */
static bool read_end(struct zip_directory *directory, uint64_t at)
{
    const struct span locator = bytes_at(directory, at - LOCATOR_SIZE, LOCATOR_SIZE);
    const bool large = is_record(locator, "PK\6\7", LOCATOR_SIZE);
    directory->end = large ? number_at(locator, LOCATOR_END_AT, 8) : at;
    const struct span end = bytes_at(directory, directory->end, END64_SIZE);
    if (large ? !is_record(end, "PK\6\6", END64_SIZE) : !is_record(end, "PK\5\6", END_SIZE))
        return false;
    const size_t width = large ? 8 : 4;
    const uint64_t size = number_at(end, large ? END64_DIRECTORY_SIZE : END_DIRECTORY_SIZE, width);
    directory->at = number_at(end, large ? END64_DIRECTORY_AT : END_DIRECTORY_AT, width);
    directory->count = large ? number_at(end, END64_COUNT, 8) : number_at(end, END_COUNT, 2);
    return directory->at <= directory->end && size == directory->end - directory->at;
}

static bool find_end(struct zip_directory *directory)
{
    const uint64_t size = directory->file_size;
    const uint64_t first = size - MIN(size, END_SIZE + UINT16_MAX);
    const struct span tail = bytes_at(directory, first, size - first);
    for (size_t at = tail.len; at-- > 0;)
        if (is_record(span_skip(tail, at), "PK\5\6", END_SIZE))
            return read_end(directory, first + at);
    return false;
}

static bool check_entry(struct zip_directory *directory)
{
    struct span listed = bytes_at(directory, directory->at, LISTED_SIZE);
    if (!is_record(listed, "PK\1\2", LISTED_SIZE))
        return false;
    const size_t length = number_at(listed, LISTED_NAME, 2);
    listed = bytes_at(directory, directory->at, LISTED_SIZE + length);
    if (listed.len < LISTED_SIZE + length)
        return false;
    directory->at += LISTED_SIZE + length + number_at(listed, LISTED_EXTRA, 2) +
                     number_at(listed, LISTED_NOTE, 2);
    const uint64_t local_at = number_at(listed, LISTED_AT, 4);
    /* Past 4 GiB the offset is stored in an extra field, and the name is not checked. */
    if (local_at == UINT32_MAX)
        return true;
    const struct span local =
        read_at(directory, &directory->local_window, local_at, LOCAL_SIZE + length);
    return is_record(local, "PK\3\4", LOCAL_SIZE + length) &&
           number_at(local, LOCAL_NAME, 2) == length &&
           memcmp(local.data + LOCAL_SIZE, listed.data + LISTED_SIZE, length) == 0;
}

static bool check_entries(struct zip_directory *directory, uint64_t *count)
{
    for (*count = 0; directory->at < directory->end; ++*count)
        if (!check_entry(directory))
            return false;
    /* With more than 65,535 entries, some writers let the count wrap around or stop there. */
    return directory->at == directory->end &&
           ((uint16_t)*count == (uint16_t)directory->count || directory->count == UINT16_MAX);
}

const char *zip_directory_check(int fd, uint64_t size, uint64_t *count)
{
    struct zip_directory directory = {.fd = fd, .file_size = size};
    const char *fault = NULL;
    if (!find_end(&directory))
        fault = "it is truncated, and has no list of files at the end";
    else if (!check_entries(&directory, count))
        fault = "the list of its files does not match them";
    buf_free(&directory.window.bytes);
    buf_free(&directory.local_window.bytes);
    return directory.error ? strerror(directory.error) : fault;
}
