/* Replacing many files in a folder, either all of them or none. Every diag names its file. */
#pragma once

#include "base/diag.h"

/* While this is in a folder, a swap is running there or was interrupted. */
#define TRANSACTION_FOLDER ".ninegrid-swap"

struct transaction;

/*
 * Starts to change FOLDER, whose real path is REAL_FOLDER. Fails if another process is changing it.
 * An interrupted transaction is completed or discarded first, and SINK is told which. A DRY_RUN
 * writes nothing, but fails where the real one would lack permission.
 */
struct transaction *transaction_begin(const char *folder, const char *real_folder, bool dry_run,
                                      const struct sink *sink, struct diag *diag);

/* Any thread may call the next three functions. */

/* Whether the file at PATH is really in the folder or below it, and so can be added. */
bool transaction_reaches(struct transaction *transaction, const char *path);

/* Writes BYTES, which will replace the file at PATH or create it. A link is replaced itself. */
bool transaction_add(struct transaction *transaction, const char *path, struct span bytes,
                     struct diag *diag);

/* Makes it a dry run from now on, so that nothing is changed. */
void transaction_abandon(struct transaction *transaction);

/* Puts the files in place. */
bool transaction_commit(struct transaction *transaction, struct diag *diag);

/* Whether a commit failed after it began to change the folder. The next transaction finishes it. */
bool transaction_is_unfinished(const struct transaction *transaction);

/* Frees TRANSACTION, which may be NULL. Unless it is unfinished, it leaves no file of its own. */
void transaction_close(struct transaction *transaction);

/* Fills DIAG with the error for FOLDER, which has a TRANSACTION_FOLDER. */
void transaction_refuse_unfinished(const char *folder, struct diag *diag);
