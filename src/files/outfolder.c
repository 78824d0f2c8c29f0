/*
 * A new folder is staged beside its final place, and committed by a single rename. A folder that
 * exists may be a mount point or somebody's current directory, so it is kept: the staging folder is
 * created inside it, and the files are moved up one level.
 */
#include "files/outfolder.h"

#include "files/listing.h"
#include "files/output.h"
#include "files/path.h"
#include "files/remove.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct outfolder {
    char *path;
    bool existed;
    char *stage;
    int stage_fd; /* open if there is a stage */
    struct cleanup hook;
};

/* Completes DIAG, which has the cause of a failure. */
static bool fail(const struct outfolder *out, struct diag *diag)
{
    diag_prefix(diag, "cannot write it: ");
    return diag_in(diag, out->path);
}

static bool fail_errno(const struct outfolder *out, struct diag *diag)
{
    return diag_fail_errno(diag) || fail(out, diag);
}

static void remove_stage(void *subject)
{
    const struct outfolder *out = subject;
    folder_remove(out->stage);
}

static bool create_stage(struct outfolder *out, const char *parent, struct diag *diag)
{
    cleanup_lock();
    char *stage = outfile_temp_path(parent);
    while (path_exists(stage)) {
        free(stage);
        stage = outfile_temp_path(parent);
    }
    const bool ok = mkdir(stage, 0777) == 0 || fail_errno(out, diag);
    if (ok) {
        out->stage = stage;
        cleanup_add(&out->hook, remove_stage, out);
    } else {
        free(stage);
    }
    cleanup_unlock();
    if (!ok)
        return false;
    out->stage_fd = open(stage, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return out->stage_fd >= 0 || fail_errno(out, diag);
}

static bool start(struct outfolder *out, const char *parent, struct diag *diag)
{
    if (!*out->path)
        return diag_fail(diag, NOWHERE, "the name of the folder to write is empty");
    if (!folder_create(parent, diag))
        return diag_in(diag, out->path);
    out->existed = path_is_folder(out->path);
    if (!out->existed && path_exists(out->path))
        return diag_fail_in(diag, out->path, "it already exists; name a new folder");
    return create_stage(out, out->existed ? out->path : parent, diag);
}

struct outfolder *outfolder_open(const char *path, struct diag *diag)
{
    struct outfolder *out = xcalloc(1, sizeof *out);
    const size_t length = span_trim_end(span_of(path), "/").len;
    out->path = xstrndup(path, length > 0 ? length : 1);
    char *parent = path_folder(out->path);
    const bool ok = start(out, parent, diag);
    free(parent);
    if (ok)
        return out;
    outfolder_close(out);
    return NULL;
}

static bool create_folders_for(const struct outfolder *out, const char *name, struct diag *diag)
{
    char *path = path_join(out->stage, name);
    path[path_name(path) - path] = '\0';
    cleanup_lock();
    const bool ok = folder_create(path, diag);
    cleanup_unlock();
    free(path);
    return ok;
}

static int create_staged(const struct outfolder *out, const char *name)
{
    cleanup_delay();
    const int fd = openat(out->stage_fd, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    cleanup_allow();
    return fd;
}

/* Nobody sees the stage until it is complete, so a file there needs no temporary name. */
static bool write_staged(const struct outfolder *out, const char *name, struct span bytes,
                         struct diag *diag)
{
    int fd = create_staged(out, name);
    if (fd < 0 && errno == ENOENT) {
        if (!create_folders_for(out, name, diag))
            return false;
        fd = create_staged(out, name);
    }
    if (fd < 0)
        return diag_fail_errno(diag);
    const bool is_written = file_write_all(fd, bytes);
    const bool is_closed = close(fd) == 0;
    return (is_written && is_closed) || diag_fail_errno(diag);
}

bool outfolder_add(struct outfolder *out, const char *name, struct span bytes, struct diag *diag)
{
    return write_staged(out, name, bytes, diag) || fail(out, diag);
}

/* The two paths of a staged file. They need no memory, which must not run out halfway through. */
struct staged_paths {
    char from[PATH_MAX];
    char to[PATH_MAX];
};

static struct staged_paths paths_of(const struct outfolder *out, const struct listing *staged,
                                    size_t index)
{
    const char *name = listing_name(staged, &staged->entries[index]).data;
    struct staged_paths paths;
    snprintf(paths.from, sizeof paths.from, "%s/%s", out->stage, name);
    snprintf(paths.to, sizeof paths.to, "%s/%s", out->path, name);
    return paths;
}

static bool move_new_files(const struct outfolder *out, const struct listing *staged,
                           struct diag *diag)
{
    for (size_t i = 0; i < staged->count; i++) {
        struct staged_paths paths = paths_of(out, staged, i);
        if (path_exists(paths.to))
            errno = EEXIST;
        else if (rename(paths.from, paths.to) == 0)
            continue;
        diag_set(diag, NOWHERE, "cannot write it: %m");
        diag_set_file(diag, paths.to);
        while (i-- > 0) {
            paths = paths_of(out, staged, i);
            rename(paths.to, paths.from);
        }
        return false;
    }
    return true;
}

static bool move_reports(const struct outfolder *out, const struct listing *staged,
                         const struct sink *sink, struct diag *diag)
{
    for (size_t i = 0; i < staged->count; i++) {
        const struct staged_paths paths = paths_of(out, staged, i);
        if (!report_put_in_place(paths.from, paths.to, NULL, sink))
            return diag_fail_in(diag, paths.to, "cannot write it: %m");
    }
    return true;
}

static bool commit(const struct outfolder *out, bool as_reports, const struct sink *sink,
                   struct diag *diag)
{
    struct listing staged = {0};
    bool ok;
    /* The lock delays a signal until all the files are in place. */
    cleanup_lock();
    if (!out->existed)
        ok = rename(out->stage, out->path) == 0 || fail_errno(out, diag);
    else if (!tree_list(&disk, out->stage, &staged, diag))
        ok = fail(out, diag);
    else
        ok = as_reports ? move_reports(out, &staged, sink, diag)
                        : move_new_files(out, &staged, diag);
    cleanup_unlock();
    listing_free(&staged);
    return ok;
}

bool outfolder_commit(struct outfolder *out, struct diag *diag)
{
    return commit(out, false, NULL, diag);
}

bool outfolder_commit_reports(struct outfolder *out, const struct sink *sink, struct diag *diag)
{
    return commit(out, true, sink, diag);
}

void outfolder_close(struct outfolder *out)
{
    if (!out)
        return;
    if (out->stage && out->stage_fd >= 0)
        close(out->stage_fd);
    if (out->stage)
        cleanup_run(&out->hook);
    free(out->stage);
    free(out->path);
    free(out);
}
