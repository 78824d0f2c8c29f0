#include "sandbox/package.h"

#include "files/output.h"
#include "files/path.h"
#include "sandbox/protocol.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int memory_file(struct span bytes)
{
    const int fd = memfd_create("ninegrid", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0 || bytes.len == 0 || pwrite(fd, bytes.data, bytes.len, 0) == (ssize_t)bytes.len)
        return fd;
    close(fd);
    errno = ENOMEM;
    return -1;
}

bool memory_file_seal(int fd)
{
    return fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0;
}

enum { LONGEST_PATH = 1000 };

bool package_can_hold(const char *name)
{
    struct span rest = span_of(name);
    bool fits = rest.len > 0 && rest.len <= LONGEST_PATH;
    for (struct span part; fits && span_split(&rest, '/', &part);)
        fits = part.len <= NAME_MAX && !(part.len <= 2 && span_only_has(part, "."));
    return fits && !span_ends_with_nocase(span_of(name), "/");
}

bool package_names_clash(const char *a, const char *b)
{
    return path_is_within(a, b) || path_is_within(b, a);
}

static void free_file(struct packed_file *file)
{
    free(file->name);
    buf_free(&file->bytes);
}

static void make_way(struct package *package, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < package->count; i++) {
        struct packed_file *file = &package->files[i];
        if (package_names_clash(file->name, name))
            free_file(file);
        else
            package->files[kept++] = *file;
    }
    package->count = kept;
}

void package_add(struct package *package, const char *name, struct span bytes)
{
    assert(package_can_hold(name));
    make_way(package, name);
    package->files = xrealloc(package->files, (package->count + 1) * sizeof *package->files);
    struct packed_file *file = &package->files[package->count++];
    *file = (struct packed_file){.name = xstrdup(name)};
    buf_add(&file->bytes, bytes);
}

bool package_is_too_large(const struct package *package)
{
    /* Links and holes let files add up to more than the folder that held them. */
    size_t total = 0;
    for (size_t i = 0; i < package->count; i++)
        total += package->files[i].bytes.len;
    return package->count > PACKAGE_MAX_FILES || total > 2 * (size_t)SCRATCH_MAX_MIB * MIB;
}

static bool collect_file(struct package *package, int fd, const char *path, struct diag *diag)
{
    struct buf bytes = {0};
    const bool ok = file_read_fd(fd, SCRATCH_MAX_MIB, &bytes, diag);
    if (ok)
        package_add(package, path, buf_span(&bytes));
    buf_free(&bytes);
    return ok;
}

static bool collect_folder(struct package *package, int fd, const char *path, struct diag *diag);

/* Adds NAME, which is in the open folder PARENT and goes by PATH. */
static bool collect(struct package *package, int parent, const char *name, const char *path,
                    struct diag *diag)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return diag_fail_errno(diag);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return true;
    const int fd = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return diag_fail_errno(diag);
    const bool ok =
        (S_ISDIR(status.st_mode) ? collect_folder : collect_file)(package, fd, path, diag);
    close(fd);
    return ok;
}

static bool collect_folder(struct package *package, int fd, const char *path, struct diag *diag)
{
    struct dirent **entries = NULL;
    const int count = scandirat(fd, ".", &entries, NULL, NULL);
    bool ok = count >= 0 || diag_fail_errno(diag);
    for (int i = 0; i < count; i++) {
        /* Hidden files are a compiler's caches, as the folder is also its home. */
        char *below = path_join(path, entries[i]->d_name);
        if (ok && entries[i]->d_name[0] != '.' && package_can_hold(below) &&
            !package_is_too_large(package))
            ok = collect(package, fd, entries[i]->d_name, below, diag);
        free(below);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool package_collect(struct package *package, int folder, struct diag *diag)
{
    return collect_folder(package, folder, "", diag);
}

bool package_unpack(const struct package *package, const char *folder, struct diag *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < package->count; i++) {
        char *path = path_join(folder, package->files[i].name);
        char *parent = path_folder(path);
        ok = folder_create(parent, diag) &&
             file_create(path, buf_span(&package->files[i].bytes), diag);
        if (ok && chmod(path, S_IRUSR | S_IXUSR) != 0)
            ok = diag_fail_errno(diag);
        free(parent);
        free(path);
    }
    return ok;
}

void package_free(struct package *package)
{
    for (size_t i = 0; i < package->count; i++)
        free_file(&package->files[i]);
    free(package->files);
    *package = (struct package){0};
}
