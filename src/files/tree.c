#include "files/tree.h"

#include "files/listing.h"
#include "files/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The disk's side of reading: single files, and the tree that the disk is. */

enum {
    CHUNK = 64 * 1024,
    /* Network file systems, and WSL's drives, cut a read short at the size of their messages. */
    SHORTER_THAN_ANY_CUT = 1000,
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
    return tree_fail_too_large(limit_mib, diag);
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
                   ? diag_fail(diag, NOWHERE, "a broken link: %s", strerror(ENOENT))
                   : diag_fail_errno(diag);
    if (S_ISREG(status.st_mode) || (pipe_allowed && S_ISFIFO(status.st_mode)))
        return true;
    const char *type = "device";
    if (S_ISDIR(status.st_mode))
        type = "folder";
    else if (S_ISFIFO(status.st_mode))
        type = "pipe";
    else if (S_ISSOCK(status.st_mode))
        type = "socket";
    return diag_fail(diag, NOWHERE, "expected a regular file, found a %s", type);
}

static bool read_file_or_pipe(const char *path, size_t limit_mib, struct buf *bytes,
                              struct diag *diag)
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

bool file_read(struct listed_file file, size_t limit_mib, struct buf *bytes, struct diag *diag)
{
    if (file.tree == &disk)
        return read_file_or_pipe(file.path, limit_mib, bytes, diag);
    struct file_reader reader = {.bytes = *bytes};
    const bool ok = tree_read(file, limit_mib, &reader, diag);
    *bytes = reader.bytes;
    return ok;
}

/* Reads the first COUNT bytes from FD, and closes it. */
static bool read_head(int fd, size_t count, struct buf *bytes)
{
    if (fd < 0)
        return false;
    ssize_t got = 1;
    while (got > 0 && bytes->len < count)
        got = read_more(fd, count - bytes->len, bytes);
    close(fd);
    return got >= 0;
}

bool file_peek(const char *path, size_t count, struct buf *bytes)
{
    struct stat status;
    buf_clear(bytes);
    if (stat(path, &status) != 0)
        return false;
    errno = EINVAL;
    return S_ISREG(status.st_mode) && read_head(open(path, READ_FLAGS), count, bytes);
}

static int open_in_folder(struct file_reader *reader, const char *path)
{
    const char *name = path_name(path);
    const struct span folder = span_between(path, name);
    if (!span_equal(folder, buf_span(&reader->folder))) {
        /* A folder with a single case is not worth opening. */
        if (reader->folder_open)
            close(reader->folder_fd);
        reader->folder_open = false;
        buf_clear(&reader->folder);
        buf_add(&reader->folder, folder);
    } else if (!reader->folder_open && folder.len > 0) {
        reader->folder_fd = open(reader->folder.data, O_PATH | O_DIRECTORY | O_CLOEXEC);
        reader->folder_open = reader->folder_fd >= 0;
    }
    return reader->folder_open ? openat(reader->folder_fd, name, READ_FLAGS)
                               : open(path, READ_FLAGS);
}

static bool disk_read(struct listed_file file, size_t limit_mib, struct file_reader *reader,
                      struct diag *diag)
{
    if (!file.regular && !check_type(file.path, false, diag))
        return false;
    const int fd = open_in_folder(reader, file.path);
    if (fd < 0)
        return diag_fail_errno(diag);
    const ssize_t got = read_more(fd, CHUNK, &reader->bytes);
    /* A second read, only to hear that a small file has ended, would cost a fifth more. */
    const bool ok =
        got < 0 ? diag_fail_errno(diag)
                : got < SHORTER_THAN_ANY_CUT || read_rest(fd, limit_mib, &reader->bytes, diag);
    close(fd);
    return ok;
}

static bool disk_peek(struct listed_file file, size_t count, struct file_reader *reader,
                      struct diag *diag)
{
    return (file.regular || check_type(file.path, false, diag)) &&
           (read_head(open_in_folder(reader, file.path), count, &reader->bytes) ||
            diag_fail_errno(diag));
}

static enum entry_type type_of(DIR *folder, const struct dirent *file)
{
    if (file->d_type == DT_REG || file->d_type == DT_DIR)
        return file->d_type == DT_REG ? ENTRY_FILE : ENTRY_FOLDER;
    struct stat status;
    /* Some file systems give no type. */
    const bool link = file->d_type == DT_LNK ||
                      fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
                      S_ISLNK(status.st_mode);
    if (link && fstatat(dirfd(folder), file->d_name, &status, 0) != 0)
        return ENTRY_BROKEN;
    if (S_ISREG(status.st_mode))
        return link ? ENTRY_LINKED_FILE : ENTRY_FILE;
    if (S_ISDIR(status.st_mode))
        return link ? ENTRY_LINKED_FOLDER : ENTRY_FOLDER;
    return ENTRY_SPECIAL;
}

static bool disk_list(const struct tree *tree, struct listing *listing, struct diag *diag)
{
    (void)tree;
    DIR *folder = opendir(path_or_dot(listing->path));
    if (!folder)
        return diag_fail_errno(diag);
    for (const struct dirent *file; errno = 0, (file = readdir(folder));)
        if (strcmp(file->d_name, ".") != 0 && strcmp(file->d_name, "..") != 0)
            listing_add(listing, span_of(file->d_name), type_of(folder, file));
    const bool ok = errno == 0 || diag_fail_errno(diag);
    closedir(folder);
    return ok;
}

/* A failure of the disk is not taken for absence: it comes out when the file is read. */
static bool disk_has(const struct tree *tree, const char *path)
{
    (void)tree;
    return path_exists(path) || (errno != ENOENT && errno != EACCES);
}

static bool disk_identify(const struct tree *tree, const char *path, struct identity *identity)
{
    (void)tree;
    struct stat status;
    if (stat(path_or_dot(path), &status) != 0)
        return false;
    *identity = (struct identity){status.st_dev, status.st_ino, S_ISDIR(status.st_mode)};
    return true;
}

static char *disk_real_path(const struct tree *tree, const char *path, struct diag *diag)
{
    (void)tree;
    char *real = realpath(path_or_dot(path), NULL);
    if (!real)
        diag_set(diag, NOWHERE, "%m");
    return real;
}

const struct tree disk = {
    .list = disk_list,
    .read = disk_read,
    .peek = disk_peek,
    .has = disk_has,
    .identify = disk_identify,
    .real_path = disk_real_path,
};

bool tree_list(const struct tree *tree, const char *path, struct listing *listing,
               struct diag *diag)
{
    *listing = (struct listing){.path = xstrdup(path)};
    const bool ok = tree->list(tree, listing, diag);
    listing_sort(listing);
    listing_index(listing);
    return ok;
}

bool tree_read(struct listed_file file, size_t limit_mib, struct file_reader *reader,
               struct diag *diag)
{
    buf_clear(&reader->bytes);
    return file.tree->read(file, limit_mib, reader, diag);
}

bool tree_peek(struct listed_file file, size_t count, struct file_reader *reader, struct diag *diag)
{
    buf_clear(&reader->bytes);
    return file.tree->peek(file, count, reader, diag);
}

bool tree_has(const struct tree *tree, const char *path)
{
    return tree->has(tree, path);
}

bool tree_identify(const struct tree *tree, const char *path, struct identity *identity)
{
    return tree->identify(tree, path, identity);
}

bool tree_same_file(const struct tree *tree, const char *a, const char *b)
{
    struct identity first;
    struct identity second;
    return tree_identify(tree, a, &first) && tree_identify(tree, b, &second) &&
           first.device == second.device && first.inode == second.inode;
}

bool tree_is_folder(const struct tree *tree, const char *path)
{
    struct identity identity;
    return tree_identify(tree, path, &identity) && identity.is_folder;
}

char *tree_real_path(const struct tree *tree, const char *path, struct diag *diag)
{
    return tree->real_path(tree, path, diag);
}

void file_reader_free(struct file_reader *reader)
{
    if (reader->folder_open)
        close(reader->folder_fd);
    buf_free(&reader->bytes);
    buf_free(&reader->folder);
    *reader = (struct file_reader){0};
}
