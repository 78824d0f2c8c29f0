#include "files/output.h"

#include "files/listing.h"
#include "files/path.h"
#include "text/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/limits.h>
#include <stdatomic.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Returns where PATH leads. Unlike realpath, this works for a link whose target is missing. */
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
    if (out->temp && out->temp[0])
        unlink(out->temp);
}

char *outfile_temp_path(const char *folder)
{
    static atomic_uint serial;
    char name[64];
    snprintf(name, sizeof name, OUTFILE_TEMP_PREFIX "%d-%u", (int)getpid(), serial++);
    return path_join(folder, name);
}

/* Tries one name. OUT has it only once the file is ours, so that no other file is removed. */
static int try_temp(struct outfile *out, const char *folder)
{
    char *path = outfile_temp_path(folder);
    cleanup_delay();
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        path[0] = '\0';
    free(out->temp);
    out->temp = path;
    cleanup_allow();
    return fd;
}

static int create_temp(struct outfile *out)
{
    char *folder = path_folder(out->target);
    cleanup_add(&out->hook, remove_temp, out);
    int fd = try_temp(out, folder);
    while (fd < 0 && errno == EEXIST)
        fd = try_temp(out, folder);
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

/* Returns the descriptor of standard output or standard error if it is open on FILE, or -1. */
static int standard_fd(const struct stat *file)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (is_open_on(fd, file))
            return fd;
    return -1;
}

bool file_write_all(int fd, struct span bytes)
{
    while (bytes.len > 0) {
        const ssize_t written = write(fd, bytes.data, bytes.len);
        if (written < 0)
            return false;
        bytes = span_skip(bytes, (size_t)written);
    }
    return true;
}

static const char acl_name[] = "system.posix_acl_access";

struct file_access file_access_of(const char *path, const struct stat *status)
{
    const bool lacks_acl =
        getxattr(path, acl_name, NULL, 0) < 0 && (errno == ENODATA || errno == ENOTSUP);
    return (struct file_access){status->st_uid, status->st_gid, status->st_mode, !lacks_acl};
}

bool file_access_is_same(struct file_access a, struct file_access b)
{
    if (a.may_have_acl || b.may_have_acl)
        return false;
    return a.owner == b.owner && a.group == b.group && a.mode == b.mode;
}

static bool copy_acl(const char *path, int fd)
{
    char acl[XATTR_SIZE_MAX];
    const ssize_t size = getxattr(path, acl_name, acl, sizeof acl);
    if (size > 0)
        return fsetxattr(fd, acl_name, acl, (size_t)size, 0) == 0;
    if (size < 0 && errno != ENODATA)
        return errno == ENOTSUP;
    /* The new file may have inherited an ACL from its folder. */
    return fremovexattr(fd, acl_name) == 0 || errno == ENODATA || errno == ENOTSUP;
}

bool file_copy_access(const char *path, const struct stat *old, int fd)
{
    const bool same_owner = fchown(fd, old->st_uid, old->st_gid) == 0;
    const bool same_group = same_owner || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    /* With an ACL, the group bits of the mode are a mask, so the mode alone would widen access. */
    if (!copy_acl(path, fd))
        return false;
    /* If the group cannot be kept, the new group gets only the permissions that everyone had. */
    fchmod(fd, old->st_mode & (same_group ? 0777 : 0707 | (old->st_mode & 07) << 3));
    return true;
}

bool outfile_open(struct outfile *out, const char *path, struct diag *diag)
{
    *out = (struct outfile){0};
    if (!path)
        return attach(out, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), diag);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return diag_fail_errno(diag);
    const int standard = exists ? standard_fd(&old) : -1;
    if (standard >= 0)
        return attach(out, fcntl(standard, F_DUPFD_CLOEXEC, 0), diag);
    if (exists && !S_ISREG(old.st_mode))
        return attach(out, open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC), diag);
    if (exists && access(path, W_OK) != 0)
        return diag_fail_errno(diag);

    out->target = follow_links(path);
    const int fd = create_temp(out);
    if (!attach(out, fd, diag))
        return false;
    return !exists || file_copy_access(path, &old, fd) || diag_fail_errno(diag);
}

bool outfile_open_new(struct outfile *out, const char *path, struct diag *diag)
{
    *out = (struct outfile){.target = xstrdup(path), .is_new = true};
    return attach(out, create_temp(out), diag);
}

static bool open_replacing(struct outfile *out, const char *path, struct diag *diag)
{
    struct stat old;
    if (lstat(path, &old) != 0 || !S_ISLNK(old.st_mode))
        return outfile_open(out, path, diag);
    *out = (struct outfile){.target = xstrdup(path)};
    return attach(out, create_temp(out), diag);
}

bool outfile_write(struct outfile *out, struct span bytes, struct diag *diag)
{
    /* Messages may go to the same pipe, so the buffer is emptied between rows, not inside one. */
    if (!out->temp && __fpending(out->stream) + bytes.len > __fbufsize(out->stream))
        fflush_unlocked(out->stream);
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

/* Reserves the name TO by creating an empty file, and then renames FROM over it. */
static bool reserve_and_rename(const char *from, const char *to)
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

/* NFS lacks RENAME_NOREPLACE, FAT lacks links, and VirtualBox's shared folders lack both. */
static bool rename_without_replacing(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno == EEXIST)
        return false;
    if (link(from, to) == 0 && unlink(from) == 0)
        return true;
    return errno != EEXIST && reserve_and_rename(from, to);
}

bool outfile_commit(struct outfile *out, struct diag *diag)
{
    if (!close_stream(out, diag))
        return false;
    const bool placed =
        !out->temp || (out->is_new ? rename_without_replacing(out->temp, out->target)
                                   : rename(out->temp, out->target) == 0);
    if (placed && out->temp)
        out->temp[0] = '\0';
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

/* There is no fsync here: no older file is at risk, and it would cost a disk write per case. */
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
    struct outfile out;
    const bool ok = open_replacing(&out, path, diag) && outfile_write(&out, bytes, diag) &&
                    outfile_flush(&out, diag) && outfile_commit(&out, diag);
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

bool output_failed(const struct output *output, struct diag *diag)
{
    diag_prefix(diag, "cannot write the report: ");
    return diag_in(diag, output->name);
}

/* Whether A and B would be written to the same place, other than /dev/null. */
static bool same_destination(const struct outfile *a, const struct outfile *b)
{
    if (!a->target || !b->target) {
        struct stat file;
        struct stat null;
        return fstat(fileno(a->stream), &file) == 0 && is_open_on(fileno(b->stream), &file) &&
               !(stat("/dev/null", &null) == 0 && is_open_on(fileno(a->stream), &null));
    }
    /* The targets may not exist yet, so look for the temporary file of A in the folder of B. */
    char *folder = path_folder(b->target);
    char *temp = path_join(folder, path_name(a->temp));
    const bool same = strcmp(path_name(a->target), path_name(b->target)) == 0 &&
                      tree_same_file(&disk, a->temp, temp);
    free(temp);
    free(folder);
    return same;
}

struct output *outputs_open(struct outputs *outputs, const char *path, struct diag *diag)
{
    struct output **end = &outputs->first;
    while (*end)
        end = &(*end)->next;
    struct output *output = *end = xcalloc(1, sizeof *output);
    output->name = xstrdup(path ? path : "standard output");
    if (!outfile_open(&output->file, path, diag)) {
        output_failed(output, diag);
        return NULL;
    }
    for (const struct output *other = outputs->first; other != output; other = other->next) {
        if (same_destination(&other->file, &output->file)) {
            diag_set(diag, NOWHERE, "another report is written there too; give each its own file%s",
                     output->file.target ? "" : ", with -o for the CSV");
            diag_set_file(diag, output->name);
            return NULL;
        }
    }
    return output;
}

/*
 * How each kind of text report starts, as a pattern for fnmatch. A whole header must match, so that
 * a copy to which somebody has added a column is kept.
 */
static const char *const report_starts[] = {
    "case,solver,table,status,answer,expected,detail[\r\n]*",
    "solver,check,status,cases,detail[\r\n]*",
    "case,exported,detail[\r\n]*",
    "case,change,old,new,detail[\r\n]*",
    "author,program,case,verdict,cpu_ms,memory_kib,detail[\r\n]*",
    "author,program,solver,passed,cases,score,verdict,detail[\r\n]*",
    "author,id,late,*score,note[\r\n]*",
    "<!DOCTYPE html>\n*<meta name=\"generator\" content=\"" PACKAGE_NAME "\">*",
    "<?xml *>\n<testsuites name=\"" PACKAGE_NAME "\"*",
};

/* Whether replacing the file at PATH loses nothing: it is missing, empty or one of our reports. */
static bool is_disposable(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT;
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return S_ISREG(status.st_mode);

    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    char head[256] = "";
    char tail[sizeof WORKBOOK_COMMENT] = "";
    const off_t tail_start = MAX(0, status.st_size - (off_t)strlen(WORKBOOK_COMMENT));
    const bool readable =
        read(fd, head, sizeof head - 1) > 0 && pread(fd, tail, sizeof tail - 1, tail_start) > 0;
    close(fd);

    const char *text = head + (span_starts_with(span_of(head), UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    bool ours = span_starts_with(span_of(head), "PK") && strcmp(tail, WORKBOOK_COMMENT) == 0;
    for (size_t i = 0; !ours && i < COUNT_OF(report_starts); i++)
        ours = fnmatch(report_starts[i], text, 0) == 0;
    return readable && ours;
}

static bool refuse(const struct output *output, const char *what, struct diag *diag)
{
    return diag_fail_in(diag, output->name, "the report would replace %s; name another file", what);
}

bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag)
{
    for (const struct output *output = outputs->first; output; output = output->next) {
        const char *target = output->file.target;
        const char *what = target && !is_disposable(target) ? test(target, context) : NULL;
        if (what)
            return refuse(output, what, diag);
    }
    return true;
}

bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag)
{
    if (input.tree != &disk)
        return true;
    const struct span name = span_of(path_name(input.path));
    for (const struct output *output = outputs->first; output; output = output->next) {
        const char *target = output->file.target;
        /* A file that is not a link must have the target's name, so most need no system call. */
        if (target && (!input.regular || span_equal_nocase(name, path_name(target))) &&
            tree_same_file(&disk, input.path, target))
            return refuse(output, what, diag);
    }
    return true;
}

static bool same_contents(const char *a, const char *b)
{
    enum { MAX_COMPARED_MIB = 256 };
    struct buf first = {0};
    struct buf second = {0};
    struct diag ignored;
    const bool same = file_read(disk_file(a), MAX_COMPARED_MIB, &first, &ignored) &&
                      file_read(disk_file(b), first.len / MIB + 1, &second, &ignored) &&
                      span_equal(buf_span(&first), buf_span(&second));
    buf_free(&first);
    buf_free(&second);
    return same;
}

/* Returns a new string PATH.~N~. As with `cp --backup=numbered`, N follows the highest in use. */
static char *next_backup_path(const char *path)
{
    char *folder = path_folder(path);
    char *prefix = xasprintf("%s.~", path_name(path));
    struct listing listing;
    struct diag ignored;
    uint64_t highest = 0;
    tree_list(&disk, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const struct span name = listing_name(&listing, &listing.entries[i]);
        uint64_t number;
        if (span_starts_with(name, prefix) &&
            span_to_number(span_trim_end(span_skip(name, strlen(prefix)), "~"), UINT32_MAX,
                           &number))
            highest = MAX(highest, number);
    }
    listing_free(&listing);
    free(prefix);
    free(folder);
    return xasprintf("%s.~%" PRIu64 "~", path, highest + 1);
}

static bool replace_with_backup(const char *temp, const char *target, const char *advice,
                                const struct sink *sink)
{
    if (same_contents(temp, target))
        return rename(temp, target) == 0;

    char *backup = next_backup_path(target);
    const bool backed_up = rename_without_replacing(target, backup);
    const bool ok = backed_up && rename(temp, target) == 0;
    const int error = errno;
    if (ok && advice)
        sink_warn(sink, target, "the existing file was renamed to %s; %s", backup, advice);
    else if (ok)
        sink_warn(sink, target, "the existing file was renamed to %s", backup);
    else if (backed_up)
        rename(backup, target);
    free(backup);
    errno = error;
    return ok;
}

bool report_put_in_place(const char *temp, const char *target, const char *advice,
                         const struct sink *sink)
{
    if (is_disposable(target))
        return rename(temp, target) == 0;
    return replace_with_backup(temp, target, advice, sink);
}

static bool has_contents(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

static bool put_in_place(const struct output *output, const struct sink *sink)
{
    const struct outfile *file = &output->file;
    if (!file->temp)
        return true;
    if (output->backs_up_reports && has_contents(file->target) && is_disposable(file->target))
        return replace_with_backup(file->temp, file->target, NULL, sink);
    return report_put_in_place(file->temp, file->target, output->backup_advice, sink);
}

bool outputs_commit(struct outputs *outputs, const struct sink *sink, struct diag *diag)
{
    for (struct output *output = outputs->first; output; output = output->next)
        if (!outfile_flush(&output->file, diag) || !close_stream(&output->file, diag))
            return output_failed(output, diag);

    /* The lock delays a signal until all the reports are in place. */
    cleanup_lock();
    bool ok = true;
    for (const struct output *output = outputs->first; ok && output; output = output->next)
        ok = put_in_place(output, sink) || diag_fail_errno(diag) || output_failed(output, diag);
    cleanup_unlock();
    return ok;
}

void outputs_close(struct outputs *outputs)
{
    for (struct output *output; (output = outputs->first);) {
        outputs->first = output->next;
        outfile_close(&output->file);
        free(output->name);
        free(output);
    }
}
