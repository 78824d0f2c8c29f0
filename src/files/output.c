#include "files/output.h"

#include "files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where PATH leads, even if nothing is there yet. */
static char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    char *current = xstrdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_MAX] = "";
        if (readlink(current, next, sizeof next - 1) < 0)
            break;
        char *folder = path_folder(current);
        free(current);
        current = path_join(next[0] == '/' ? "" : folder, next);
        free(folder);
    }
    return current;
}

static void remove_temp(void *subject)
{
    const struct outfile *out = subject;
    if (out->temp[0])
        unlink(out->temp);
}

char *outfile_temp_path(const char *folder)
{
    static atomic_uint serial;
    char name[64];
    snprintf(name, sizeof name, OUTFILE_TEMP_PREFIX "%d-%u", (int)getpid(), serial++);
    return path_join(folder, name);
}

static int create_temp(struct outfile *out)
{
    char *folder = path_folder(out->target);
    int fd = -1;
    cleanup_lock();
    do {
        free(out->temp);
        out->temp = outfile_temp_path(folder);
        fd = open(out->temp, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (fd < 0 && errno == EEXIST);
    if (fd < 0)
        out->temp[0] = '\0';
    cleanup_add(&out->hook, remove_temp, out);
    cleanup_unlock();
    free(folder);
    return fd;
}

static bool attach(struct outfile *out, int fd, struct diag *diag)
{
    out->stream = fd < 0 ? NULL : fdopen(fd, "w");
    return out->stream || diag_fail_errno(diag);
}

static bool is_open_on(int fd, const struct stat *file)
{
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

/* The standard output or error stream that is open on this file, or -1. */
static int standard_fd(const struct stat *file)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (is_open_on(fd, file))
            return fd;
    return -1;
}

bool outfile_open(struct outfile *out, const char *path, struct diag *diag)
{
    *out = (struct outfile){0};
    struct stat old;
    const bool exists = path && stat(path, &old) == 0;
    if (path && !exists && (errno != ENOENT || !*path))
        return diag_fail_errno(diag);
    const int standard = !path ? STDOUT_FILENO : exists ? standard_fd(&old) : -1;
    if (standard >= 0)
        return attach(out, fcntl(standard, F_DUPFD_CLOEXEC, 0), diag);
    if (exists && !S_ISREG(old.st_mode))
        return attach(out, open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC), diag);
    if (exists && access(path, W_OK) != 0)
        return diag_fail_errno(diag);

    out->target = follow_links(path);
    const int fd = create_temp(out);
    if (fd >= 0 && exists) {
        /* Only root can give a file away; a new group gets no more than everyone had. */
        const bool same_owner = fchown(fd, old.st_uid, old.st_gid) == 0;
        const bool same_group = same_owner || fchown(fd, (uid_t)-1, old.st_gid) == 0;
        fchmod(fd, old.st_mode & (same_group ? 0777 : 0707 | (old.st_mode & 07) << 3));
    }
    return attach(out, fd, diag);
}

bool outfile_open_new(struct outfile *out, const char *path, struct diag *diag)
{
    *out = (struct outfile){.target = xstrdup(path), .is_new = true};
    return attach(out, create_temp(out), diag);
}

bool outfile_write(struct outfile *out, struct span bytes, struct diag *diag)
{
    fwrite_unlocked(bytes.data, 1, bytes.len, out->stream);
    return !ferror_unlocked(out->stream) || diag_fail_errno(diag);
}

bool outfile_flush(struct outfile *out, struct diag *diag)
{
    if (fflush(out->stream) != 0 || ferror(out->stream))
        return diag_fail_errno(diag);
    if (out->temp && fsync(fileno(out->stream)) != 0 && errno != EINVAL)
        return diag_fail_errno(diag);
    return true;
}

static bool close_stream(struct outfile *out, struct diag *diag)
{
    FILE *stream = out->stream;
    out->stream = NULL;
    return fclose(stream) == 0 || diag_fail_errno(diag);
}

/* Takes the name with an empty file, which FROM then replaces. */
static bool claim_and_rename(const char *from, const char *to)
{
    cleanup_lock();
    const int fd = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const bool ok = fd >= 0 && close(fd) == 0 && rename(from, to) == 0;
    const int error = errno;
    if (fd >= 0 && !ok)
        unlink(to);
    cleanup_unlock();
    errno = error;
    return ok;
}

/* NFS has no such rename, FAT has no links, and VirtualBox's shared folders have neither. */
static bool rename_without_replacing(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(from, to) == 0) ||
           (errno != EEXIST && claim_and_rename(from, to));
}

bool outfile_commit(struct outfile *out, struct diag *diag)
{
    if (!close_stream(out, diag))
        return false;
    const bool placed =
        !out->temp || (out->is_new ? rename_without_replacing(out->temp, out->target)
                                   : rename(out->temp, out->target) == 0);
    return placed || diag_fail_errno(diag);
}

void outfile_close(struct outfile *out)
{
    if (out->stream)
        fclose(out->stream);
    if (out->temp)
        cleanup_run(&out->hook);
    free(out->temp);
    free(out->target);
    *out = (struct outfile){0};
}

bool outfile_would_overwrite(const struct outfile *out, struct listed_file file)
{
    /* Without a link it takes the same name, so most files need no system call. */
    return out->target &&
           (!file.regular ||
            span_equal_nocase(span_of(path_name(file.path)), path_name(out->target))) &&
           tree_same_file(&disk, file.path, out->target);
}

bool outfile_collides(const struct outfile *a, const struct outfile *b)
{
    if (!a->target || !b->target) {
        struct stat file;
        struct stat null;
        return fstat(fileno(a->stream), &file) == 0 && is_open_on(fileno(b->stream), &file) &&
               !(stat("/dev/null", &null) == 0 && is_open_on(fileno(a->stream), &null));
    }
    /* Neither need exist yet, but the temporary file of A is in its folder. */
    char *folder = path_folder(b->target);
    char *temp = path_join(folder, path_name(a->temp));
    const bool same = strcmp(path_name(a->target), path_name(b->target)) == 0 &&
                      tree_same_file(&disk, a->temp, temp);
    free(temp);
    free(folder);
    return same;
}

bool has_signature(struct span head, const char *signature)
{
    return signature &&
           memmem(head.data, MIN(head.len, SIGNATURE_REACH), signature, strlen(signature));
}

/* No fsync: nothing older is at stake, and it would cost a disk write for every case. */
bool file_create(const char *path, struct span bytes, struct diag *diag)
{
    struct outfile out;
    const bool ok = outfile_open_new(&out, path, diag) && outfile_write(&out, bytes, diag) &&
                    outfile_commit(&out, diag);
    outfile_close(&out);
    return ok;
}

bool file_replace(const char *path, struct span bytes, struct diag *diag)
{
    struct outfile out = {0};
    struct stat old;
    const bool linked = lstat(path, &old) == 0 && S_ISLNK(old.st_mode);
    out.target = linked ? xstrdup(path) : NULL;
    const bool ok =
        (linked ? attach(&out, create_temp(&out), diag) : outfile_open(&out, path, diag)) &&
        outfile_write(&out, bytes, diag) && outfile_flush(&out, diag) && outfile_commit(&out, diag);
    outfile_close(&out);
    return ok;
}

bool folder_create(const char *path, struct diag *diag)
{
    bool ok = true;
    for (size_t length = 1; ok && length <= strlen(path); length++) {
        if (path[length] != '/' && path[length] != '\0')
            continue;
        char *part = xstrndup(path, length);
        if (!path_is_folder(part) && mkdir(part, 0777) != 0 && !path_is_folder(part))
            ok = diag_fail(diag, NOWHERE, "cannot make the folder: %m");
        free(part);
    }
    return ok;
}

bool file_create_with_folders(const char *path, struct span bytes, struct diag *diag)
{
    char *folder = path_folder(path);
    const bool ok =
        (path_is_folder(folder) || folder_create(folder, diag)) && file_create(path, bytes, diag);
    free(folder);
    return ok;
}

/* Enough for any table, and for the start of any case. */
enum { HEAD = MIB };

bool output_failed(const struct output *output, struct diag *diag)
{
    diag_prefix(diag, "cannot write the report: ");
    return diag_in(diag, output->name);
}

static bool refuse(const struct output *output, const char *what, struct diag *diag)
{
    return diag_fail_in(diag, output->name, "the report would replace %s; name another file", what);
}

static bool has_its_own_place(const struct outputs *outputs, const struct output *last,
                              struct diag *diag)
{
    for (const struct output *other = outputs->first; other != last; other = other->next)
        if (outfile_collides(&other->file, &last->file))
            return diag_fail_in(diag, last->name,
                                "another report goes there too; give each a place of its own%s",
                                last->file.target ? "" : ", with -o for the CSV");
    return true;
}

struct output *outputs_open(struct outputs *outputs, const char *path, const char *signature,
                            struct diag *diag)
{
    struct output **end = &outputs->first;
    while (*end)
        end = &(*end)->next;
    struct output *output = *end = xcalloc(1, sizeof *output);
    output->name = xstrdup(path ? path : "standard output");
    output->signature = signature ? xstrdup(signature) : NULL;
    const bool opened = outfile_open(&output->file, path, diag) || output_failed(output, diag);
    return opened && has_its_own_place(outputs, output, diag) ? output : NULL;
}

static bool check(const struct output *output, protected_test *test, const void *context,
                  struct buf *head, struct diag *diag)
{
    const char *target = output->file.target;
    if (!file_peek(target, HEAD, head))
        return errno == ENOENT ||
               diag_fail_in(diag, output->name, "cannot see what the report would replace: %m");
    if (head->len == 0 || has_signature(buf_span(head), output->signature))
        return true;
    const char *what = test(target, buf_span(head), context);
    return !what || refuse(output, what, diag);
}

bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag)
{
    struct buf head = {0};
    bool ok = true;
    for (const struct output *output = outputs->first; ok && output; output = output->next)
        ok = !output->file.target || check(output, test, context, &head, diag);
    buf_free(&head);
    return ok;
}

bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag)
{
    if (input.tree != &disk)
        return true;
    for (const struct output *output = outputs->first; output; output = output->next)
        if (outfile_would_overwrite(&output->file, input))
            return refuse(output, what, diag);
    return true;
}

bool outputs_commit(struct outputs *outputs, struct diag *diag)
{
    for (struct output *output = outputs->first; output; output = output->next)
        if (!outfile_flush(&output->file, diag))
            return output_failed(output, diag);
    bool ok = true;
    /* A signal waits for the whole set. */
    cleanup_lock();
    for (struct output *output = outputs->first; ok && output; output = output->next)
        ok = outfile_commit(&output->file, diag) || output_failed(output, diag);
    cleanup_unlock();
    return ok;
}

void outputs_close(struct outputs *outputs)
{
    for (struct output *output; (output = outputs->first);) {
        outputs->first = output->next;
        outfile_close(&output->file);
        free(output->name);
        free(output->signature);
        free(output);
    }
}
