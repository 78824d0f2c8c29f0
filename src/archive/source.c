#include "archive/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW_SIZE = 64 * 1024 };

bool source_open(struct archive_source *source, struct listed_file file, size_t limit_mib,
                 struct diag *diag)
{
    *source = (struct archive_source){.fd = -1};
    if (file.tree != &disk) {
        const bool ok = tree_read(file, limit_mib, &source->memory, diag);
        source->size = source->memory.bytes.len;
        return ok;
    }
    /* The peek refuses a pipe or a device, without opening it. */
    if (!tree_peek(file, 0, &source->memory, diag))
        return false;
    struct stat status;
    source->fd = open(file.path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        return diag_fail_errno(diag);
    source->size = (uint64_t)status.st_size;
    return true;
}

void source_close(struct archive_source *source)
{
    if (source->fd >= 0)
        close(source->fd);
    file_reader_free(&source->memory);
}

static void fill(struct archive_source *source, struct window *window, uint64_t offset,
                 size_t count)
{
    struct buf *bytes = &window->bytes;
    window->offset = offset;
    buf_clear(bytes);
    while (bytes->len < count) {
        const size_t room = MAX(count, WINDOW_SIZE) - bytes->len;
        const ssize_t got = TEMP_FAILURE_RETRY(
            pread(source->fd, buf_reserve(bytes, room), room, (off_t)(offset + bytes->len)));
        if (got < 0 && source->error == 0)
            source->error = errno;
        if (got <= 0)
            return;
        buf_set_len(bytes, bytes->len + (size_t)got);
    }
}

struct span source_at(struct archive_source *source, struct window *window, uint64_t offset,
                      size_t count)
{
    if (offset >= source->size)
        return span_of("");
    if (source->fd < 0)
        return span_skip(buf_span(&source->memory.bytes), offset);
    if (offset < window->offset || offset + count > window->offset + window->bytes.len)
        fill(source, window, offset, count);
    return span_skip(buf_span(&window->bytes), offset - window->offset);
}

bool source_starts_with(struct archive_source *source, const char *bytes)
{
    struct window window = {0};
    const struct span wanted = span_of(bytes);
    const bool found =
        span_common_prefix(source_at(source, &window, 0, wanted.len), wanted) == wanted.len;
    buf_free(&window.bytes);
    return found;
}
