/*
 * Replacing many files in place, either all of them or none. Each new file is written under a
 * temporary name beside the old one, and they are all renamed at the end, with signals delayed.
 */
#pragma once

#include "base/cleanup.h"
#include "base/diag.h"

/* Start with it zeroed. It must not move. Every diag from these functions names its file. */
struct transaction {
    struct buf paths; /* for each file, its temporary path and its own, each ended by NUL */
    struct cleanup hook;
};

/* Writes BYTES, which will replace the file at PATH or create it. */
bool transaction_add(struct transaction *transaction, const char *path, struct span bytes,
                     struct diag *diag);

/*
 * Puts the files in place. If one cannot be, the older files are put back where the file system
 * allows it.
 */
bool transaction_commit(struct transaction *transaction, struct diag *diag);

/* Removes the temporary files, and frees TRANSACTION. */
void transaction_close(struct transaction *transaction);
