#include "files/file.h"

#include "files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK = 64 * 1024,
    /* O_NONBLOCK, because opening a pipe would wait for a writer. */
    READ_FLAGS = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
};

static ssize_t read_more(int fd, size_t count, struct buf *bytes)
{
    const ssize_t got = TEMP_FAILURE_RETRY(read(fd, buf_reserve(bytes, count), count));
    if (got > 0)
        buf_set_len(bytes, bytes->len + (size_t)got);
    return got;
}

static bool read_rest(int fd, size_t limit_mib, struct buf *bytes, struct diag *diag)
{
    const size_t limit = limit_mib * MIB;
    struct stat status;
    if (fstat(fd, &status) != 0)
        return diag_fail_errno(diag);
    const uint64_t size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    if (size <= limit)
        buf_reserve(bytes, size + CHUNK);
    while (size <= limit && bytes->len <= limit) {
        const ssize_t got = read_more(fd, CHUNK, bytes);
        if (got == 0)
            return true;
        if (got < 0)
            return diag_fail_errno(diag);
    }
    return diag_fail(diag, NOWHERE, "the file is larger than the limit of %zu MiB", limit_mib);
}

bool file_read_fd(int fd, size_t limit_mib, struct buf *bytes, struct diag *diag)
{
    buf_clear(bytes);
    return read_rest(fd, limit_mib, bytes, diag);
}

static bool check_type(const char *path, bool pipe_allowed, struct diag *diag)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT && path_exists(path)
                   ? diag_fail(diag, NOWHERE, "a dead link: %s", strerror(ENOENT))
                   : diag_fail_errno(diag);
    if (S_ISREG(status.st_mode) || (pipe_allowed && S_ISFIFO(status.st_mode)))
        return true;
    const char *type = S_ISDIR(status.st_mode)    ? "folder"
                       : S_ISFIFO(status.st_mode) ? "pipe"
                       : S_ISSOCK(status.st_mode) ? "socket"
                                                  : "device";
    return diag_fail(diag, NOWHERE, "found a %s, wanted a regular file", type);
}

bool file_read(const char *path, size_t limit_mib, struct buf *bytes, struct diag *diag)
{
    if (!check_type(path, true, diag))
        return false;
    const int fd = open(path, READ_FLAGS);
    if (fd < 0)
        return diag_fail_errno(diag);
    fcntl(fd, F_SETFL, 0);
    const bool ok = file_read_fd(fd, limit_mib, bytes, diag);
    close(fd);
    return ok;
}

bool file_peek(const char *path, size_t count, struct buf *bytes)
{
    struct stat status;
    buf_clear(bytes);
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = EINVAL;
        return false;
    }
    const int fd = open(path, READ_FLAGS);
    if (fd < 0)
        return false;
    const bool ok = read_more(fd, count, bytes) >= 0;
    close(fd);
    return ok;
}

static void leave_folder(struct file_reader *reader)
{
    if (reader->folder_open)
        close(reader->folder_fd);
    reader->folder_open = false;
}

static int open_in_folder(struct file_reader *reader, const char *path)
{
    const char *name = path_name(path);
    const struct span folder = span_between(path, name);
    if (!span_equal(folder, buf_span(&reader->folder))) {
        /* A folder with a single case is not worth opening. */
        leave_folder(reader);
        buf_clear(&reader->folder);
        buf_add(&reader->folder, folder);
    } else if (!reader->folder_open && folder.len > 0) {
        reader->folder_fd = open(reader->folder.data, O_PATH | O_DIRECTORY | O_CLOEXEC);
        reader->folder_open = reader->folder_fd >= 0;
    }
    return reader->folder_open ? openat(reader->folder_fd, name, READ_FLAGS)
                               : open(path, READ_FLAGS);
}

bool file_reader_read(struct file_reader *reader, struct listed_file file, size_t limit_mib,
                      struct diag *diag)
{
    if (!file.regular && !check_type(file.path, false, diag))
        return false;
    const int fd = open_in_folder(reader, file.path);
    if (fd < 0)
        return diag_fail_errno(diag);
    buf_clear(&reader->bytes);
    const ssize_t got = read_more(fd, CHUNK, &reader->bytes);
    /* A regular file gives a short read only at its end. */
    const bool ok = got < 0 ? diag_fail_errno(diag)
                            : got < CHUNK || read_rest(fd, limit_mib, &reader->bytes, diag);
    close(fd);
    return ok;
}

void file_reader_free(struct file_reader *reader)
{
    leave_folder(reader);
    buf_free(&reader->bytes);
    buf_free(&reader->folder);
}
