/*
 * A transaction only ever rolls forward. Its state is one hidden folder, the stage:
 *
 *     owner     an empty file, locked with flock by the process that is at work
 *     0, 1...   the new files
 *     ready     the path of each new file from the folder, ended by NUL
 *
 * Until `ready` exists nothing has changed, and the stage can be removed. After that, each numbered
 * file is renamed into place. A number that is missing has been renamed already, so whoever finds a
 * ready stage can finish the job. The kernel releases the flock when a process dies, which tells an
 * interrupted transaction from a running one.
 */
#include "files/transaction.h"

#include "base/set.h"
#include "files/listing.h"
#include "files/output.h"
#include "files/path.h"
#include "text/shell.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define OWNER "owner"
#define DRAFT "draft" /* what becomes READY, once it is on the disk */
#define READY "ready"

enum { MAX_READ_MIB = 1024 };

struct transaction {
    char *folder;
    char *real_folder;
    char *stage;
    int folder_fd; /* each of these three is -1 until it is open */
    int stage_fd;
    int owner_fd;
    atomic_bool dry_run;
    bool ready;
    struct file_access fresh; /* what a new file in the stage has */

    pthread_mutex_t lock; /* guards the rest, until the commit */
    atomic_size_t count;
    struct buf targets;  /* the text of READY */
    struct set folders;  /* for each folder of a path that was given, a struct target_folder */
    struct strings ways; /* owns their ways */
    struct cleanup hook;
};

struct target_folder {
    const char *way; /* from the transaction's folder; NULL if it is outside */
    bool writable;
};

/* The name of a new file in the stage, for use within one expression. */
struct staged_name {
    char text[24];
};

static struct staged_name staged_name(size_t number)
{
    struct staged_name name;
    snprintf(name.text, sizeof name.text, "%zu", number);
    return name;
}

void transaction_refuse_unfinished(const char *folder, struct diag *diag)
{
    struct buf command = {0};
    shell_add_path(&command, path_or_dot(folder));
    diag_set(diag, NOWHERE,
             "a swap is unfinished in this folder; unless it is still running, finish it with: "
             "ninegrid swap%s",
             command.data);
    diag_set_file(diag, path_or_dot(folder));
    buf_free(&command);
}

static const struct target_folder *add_folder(struct transaction *transaction, const char *path)
{
    bool added = false;
    struct target_folder *target =
        set_add(&transaction->folders, span_between(path, path_name(path)), sizeof *target, &added);
    if (!added)
        return target;
    struct diag ignored;
    char *folder = path_folder(path);
    char *real = tree_real_path(&disk, folder, &ignored);
    if (real && path_is_within(real, transaction->real_folder)) {
        char *way = path_join(real + strlen(transaction->real_folder), "");
        strings_take(&transaction->ways, way);
        target->way = way + (way[0] == '/');
        target->writable = access(real, W_OK) == 0;
    }
    free(real);
    free(folder);
    return target;
}

static const struct target_folder *folder_of(struct transaction *transaction, const char *path)
{
    pthread_mutex_lock(&transaction->lock);
    const struct target_folder *target = add_folder(transaction, path);
    pthread_mutex_unlock(&transaction->lock);
    return target;
}

bool transaction_reaches(struct transaction *transaction, const char *path)
{
    return folder_of(transaction, path)->way != NULL;
}

/* Rolling forward */

/* For a TARGET on another file system than the stage. */
static bool copy_into_place(const struct transaction *transaction, const char *name,
                            const char *target)
{
    char *from = path_join(transaction->stage, name);
    char *to = path_join(transaction->folder, target);
    struct buf bytes = {0};
    struct diag diag = {0};
    const bool ok = file_read(disk_file(from), MAX_READ_MIB, &bytes, &diag) &&
                    file_replace(to, buf_span(&bytes), &diag);
    if (ok)
        unlink(from);
    buf_free(&bytes);
    free(to);
    free(from);
    errno = diag.error;
    return ok;
}

static bool put_in_place(const struct transaction *transaction, const char *name,
                         const char *target)
{
    if (renameat(transaction->stage_fd, name, transaction->folder_fd, target) == 0)
        return true;
    const int error = errno;
    const bool is_gone = faccessat(transaction->stage_fd, name, F_OK, 0) != 0 && errno == ENOENT;
    if (is_gone)
        return true;
    errno = error;
    return error == EXDEV && copy_into_place(transaction, name, target);
}

static bool roll_forward(struct transaction *transaction, struct diag *diag)
{
    assert(transaction->ready);
    struct span rest = buf_span(&transaction->targets);
    size_t number = 0;
    for (struct span target; span_split(&rest, '\0', &target); number++)
        if (!put_in_place(transaction, staged_name(number).text, target.data))
            return diag_fail_in(diag, transaction->folder, "cannot replace %s: %m", target.data);
    if (unlinkat(transaction->stage_fd, READY, 0) != 0)
        return diag_fail_in(diag, transaction->stage, "cannot remove it: %m");
    transaction->ready = false;
    transaction->count = 0;
    buf_clear(&transaction->targets);
    return true;
}

/* Taking the stage */

/* OWNER goes last, so that no other process starts to use the stage while this one empties it. */
static void remove_stage(void *subject)
{
    struct transaction *transaction = subject;
    if (transaction->ready)
        return;
    for (size_t i = 0; i < transaction->count; i++)
        unlinkat(transaction->stage_fd, staged_name(i).text, 0);
    unlinkat(transaction->stage_fd, DRAFT, 0);
    unlinkat(transaction->stage_fd, OWNER, 0);
    unlinkat(transaction->folder_fd, TRANSACTION_FOLDER, AT_REMOVEDIR);
}

/* Sets errno to EWOULDBLOCK or ENOENT if another process has the stage, or has just removed it. */
static bool take_stage(struct transaction *transaction)
{
    /* It is private because it holds copies of files from folders that may be. */
    if (mkdirat(transaction->folder_fd, TRANSACTION_FOLDER, 0700) != 0 && errno != EEXIST)
        return false;
    transaction->stage_fd = openat(transaction->folder_fd, TRANSACTION_FOLDER,
                                   O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (transaction->stage_fd < 0)
        return false;
    transaction->owner_fd =
        openat(transaction->stage_fd, OWNER, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    struct stat owner;
    if (transaction->owner_fd < 0 || flock(transaction->owner_fd, LOCK_EX | LOCK_NB) != 0 ||
        fstat(transaction->owner_fd, &owner) != 0)
        return false;
    errno = ENOENT;
    return owner.st_nlink > 0;
}

/* A stage can arrive with a folder from someone else, so its paths are not trusted. */
static bool read_targets(struct transaction *transaction, struct diag *diag)
{
    char *ready = path_join(transaction->stage, READY);
    bool ok = file_read(disk_file(ready), MAX_READ_MIB, &transaction->targets, diag);
    struct span rest = buf_span(&transaction->targets);
    for (struct span target; ok && span_split(&rest, '\0', &target);) {
        char *path = path_join(transaction->folder, target.data);
        if (target.data[0] == '/' || !transaction_reaches(transaction, path))
            ok = diag_fail(diag, NOWHERE, "cannot finish the swap: %s is not in the folder", path);
        free(path);
    }
    if (!ok)
        diag_set_file(diag, ready);
    free(ready);
    return ok;
}

/* Completes or discards what an interrupted transaction left in the stage. */
static bool recover(struct transaction *transaction, const struct sink *sink, struct diag *diag)
{
    if (transaction->ready) {
        if (!read_targets(transaction, diag) || !roll_forward(transaction, diag))
            return false;
        sink_notice(sink, transaction->folder, "finished a swap that was interrupted");
        return true;
    }
    struct listing listing;
    const bool ok = tree_list(&disk, transaction->stage, &listing, diag);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing_name(&listing, &listing.entries[i]).data;
        if (strcmp(name, OWNER) != 0)
            unlinkat(transaction->stage_fd, name, 0);
    }
    if (listing.count > 1)
        sink_notice(sink, transaction->folder,
                    "an earlier swap was interrupted before it changed anything; to apply its "
                    "options, run it again");
    listing_free(&listing);
    return ok || diag_in(diag, transaction->stage);
}

/* Most files have the access that a new one gets anyway, and copying it takes four system calls. */
static bool learn_fresh_access(struct transaction *transaction)
{
    const int fd =
        openat(transaction->stage_fd, DRAFT, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    close(fd);
    char *path = path_join(transaction->stage, DRAFT);
    struct stat status;
    const bool ok = stat(path, &status) == 0;
    if (ok)
        transaction->fresh = file_access_of(path, &status);
    free(path);
    return ok && unlinkat(transaction->stage_fd, DRAFT, 0) == 0;
}

static bool start(struct transaction *transaction, const struct sink *sink, struct diag *diag)
{
    const char *const folder = transaction->folder;
    if (access(folder, W_OK) != 0)
        return diag_fail_in(diag, folder, "cannot write it: %m");
    if (transaction->dry_run)
        return true;
    transaction->folder_fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (transaction->folder_fd < 0 || !take_stage(transaction)) {
        if (errno == EWOULDBLOCK || errno == ENOENT)
            return diag_fail_in(diag, folder, "another swap is running in this folder");
        return diag_fail_in(diag, transaction->stage, "cannot write it: %m");
    }
    transaction->ready = faccessat(transaction->stage_fd, READY, F_OK, 0) == 0;
    cleanup_add(&transaction->hook, remove_stage, transaction);
    if (!recover(transaction, sink, diag))
        return false;
    return learn_fresh_access(transaction) ||
           diag_fail_in(diag, transaction->stage, "cannot write it: %m");
}

struct transaction *transaction_begin(const char *folder, const char *real_folder, bool dry_run,
                                      const struct sink *sink, struct diag *diag)
{
    struct transaction *transaction = xmalloc(sizeof *transaction);
    *transaction = (struct transaction){
        .folder = xstrdup(folder),
        .real_folder = xstrdup(real_folder),
        .stage = path_join(folder, TRANSACTION_FOLDER),
        .folder_fd = -1,
        .stage_fd = -1,
        .owner_fd = -1,
        .dry_run = dry_run,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    cleanup_lock();
    const bool ok = start(transaction, sink, diag);
    cleanup_unlock();
    if (ok)
        return transaction;
    transaction_close(transaction);
    return NULL;
}

/* Staging and committing */

/* Writes the file NAME in the stage. Unless OLD is NULL, it gets the access of the file at PATH. */
static bool stage_file(const struct transaction *transaction, const char *name, struct span bytes,
                       const char *path, const struct stat *old)
{
    const int fd =
        openat(transaction->stage_fd, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    const bool written = file_write_all(fd, bytes) && (!old || file_copy_access(path, old, fd));
    return close(fd) == 0 && written;
}

bool transaction_add(struct transaction *transaction, const char *path, struct span bytes,
                     struct diag *diag)
{
    const struct target_folder *folder = folder_of(transaction, path);
    if (!folder->way)
        return diag_fail_in(diag, path, "cannot write it: its folder was moved or removed");
    struct stat old;
    const bool is_file = lstat(path, &old) == 0 && !S_ISLNK(old.st_mode);
    if (is_file && !S_ISREG(old.st_mode))
        return diag_fail_in(diag, path, "cannot write it: it is not an ordinary file");
    errno = EACCES;
    if (!folder->writable || (is_file && access(path, W_OK) != 0))
        return diag_fail_in(diag, path, "cannot write it: %m");
    if (transaction->dry_run)
        return true;

    const bool copies_access =
        is_file && !file_access_is_same(file_access_of(path, &old), transaction->fresh);
    pthread_mutex_lock(&transaction->lock);
    buf_printf(&transaction->targets, "%s%s%c", folder->way, path_name(path), '\0');
    const size_t number = transaction->count++;
    pthread_mutex_unlock(&transaction->lock);

    cleanup_delay();
    const bool ok =
        stage_file(transaction, staged_name(number).text, bytes, path, copies_access ? &old : NULL);
    cleanup_allow();
    return ok || diag_fail_in(diag, path, "cannot write it: %m");
}

void transaction_abandon(struct transaction *transaction)
{
    transaction->dry_run = true;
}

static bool make_ready(struct transaction *transaction)
{
    const int stage = transaction->stage_fd;
    if (!stage_file(transaction, DRAFT, buf_span(&transaction->targets), NULL, NULL))
        return false;
    /* One call flushes them all. An fsync for each file would take minutes for a large folder. */
    if (syncfs(stage) != 0 && errno != ENOSYS)
        return false;
    if (renameat(stage, DRAFT, stage, READY) != 0)
        return false;
    transaction->ready = true;
    fsync(stage);
    return true;
}

bool transaction_commit(struct transaction *transaction, struct diag *diag)
{
    if (transaction->dry_run || transaction->count == 0)
        return true;
    /* The lock delays a signal until all the files are in place. */
    cleanup_lock();
    const bool ok = make_ready(transaction)
                        ? roll_forward(transaction, diag)
                        : diag_fail_in(diag, transaction->folder, "cannot write the new files: %m");
    cleanup_unlock();
    return ok;
}

bool transaction_is_unfinished(const struct transaction *transaction)
{
    return transaction->ready;
}

void transaction_close(struct transaction *transaction)
{
    if (!transaction)
        return;
    if (transaction->hook.undo)
        cleanup_run(&transaction->hook);
    const int fds[] = {transaction->owner_fd, transaction->stage_fd, transaction->folder_fd};
    for (size_t i = 0; i < COUNT_OF(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    set_free(&transaction->folders);
    strings_free(&transaction->ways);
    buf_free(&transaction->targets);
    free(transaction->stage);
    free(transaction->real_folder);
    free(transaction->folder);
    free(transaction);
}
