#include "files/transaction.h"

#include "files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

struct staged_file {
    const char *temp;
    const char *path;
};

/* Takes the next file from REST, which is a part of a transaction's paths. */
static bool next_file(struct span *rest, struct staged_file *file)
{
    struct span temp;
    struct span path;
    if (!span_split(rest, '\0', &temp) || !span_split(rest, '\0', &path))
        return false;
    *file = (struct staged_file){temp.data, path.data};
    return true;
}

static void remove_temps(void *subject)
{
    const struct transaction *transaction = subject;
    struct span rest = buf_span(&transaction->paths);
    for (struct staged_file file; next_file(&rest, &file);)
        unlink(file.temp);
}

bool transaction_add(struct transaction *transaction, const char *path, struct span bytes,
                     struct diag *diag)
{
    struct outfile out;
    bool ok = outfile_open_replacing(&out, path, diag) && outfile_write(&out, bytes, diag);
    /* The lock and the reserved room keep the temporary file on one of the two cleanup lists. */
    cleanup_lock();
    if (!transaction->hook.undo)
        cleanup_add(&transaction->hook, remove_temps, transaction);
    if (ok && out.temp)
        buf_reserve(&transaction->paths, strlen(out.temp) + strlen(path) + 2);
    ok = ok && outfile_keep_temp(&out, diag);
    if (ok) {
        buf_add(&transaction->paths, (struct span){out.temp, strlen(out.temp) + 1});
        buf_add(&transaction->paths, (struct span){path, strlen(path) + 1});
    }
    cleanup_unlock();
    outfile_close(&out);
    if (!ok)
        diag_prefix(diag, "cannot write it: ");
    return ok || diag_in(diag, path);
}

/* One call flushes them all. An fsync for each file would take minutes for a large folder. */
static bool flush_to_disk(const char *temp)
{
    const int fd = open(temp, O_RDONLY | O_CLOEXEC);
    const bool ok = fd < 0 || syncfs(fd) == 0 || errno == ENOSYS;
    if (fd >= 0)
        close(fd);
    return ok;
}

/* Exchanging leaves the old file under the temporary name, from which it can be put back. */
static bool exchange(struct staged_file file)
{
    return renameat2(AT_FDCWD, file.temp, AT_FDCWD, file.path, RENAME_EXCHANGE) == 0;
}

/* A plain rename serves for a new file, and on a file system that cannot exchange. */
static bool put_in_place(struct staged_file file)
{
    return exchange(file) || rename(file.temp, file.path) == 0;
}

bool transaction_commit(struct transaction *transaction, struct diag *diag)
{
    struct span rest = buf_span(&transaction->paths);
    if (rest.len > 0 && !flush_to_disk(rest.data))
        return diag_fail(diag, NOWHERE, "cannot write the new files to the disk: %m");
    bool ok = true;
    struct staged_file file;
    cleanup_lock();

    while (ok && next_file(&rest, &file))
        ok = put_in_place(file) || diag_fail_in(diag, file.path, "cannot replace it: %m");
    for (rest = span_between(transaction->paths.data, ok ? transaction->paths.data : file.temp);
         next_file(&rest, &file);)
        exchange(file);
    cleanup_unlock();
    return ok;
}

void transaction_close(struct transaction *transaction)
{
    if (transaction->hook.undo)
        cleanup_run(&transaction->hook);
    buf_free(&transaction->paths);
    *transaction = (struct transaction){0};
}
