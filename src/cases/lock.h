/* ninegrid.lock: the complete rules that the answers in a folder were made with. */
#pragma once

#include "solvers/solver.h"

/* The rules of one puzzle. */
struct lock_entry {
    const struct table *table; /* NULL if the lock has no rules for this puzzle */
    const char *name;          /* of the table in the settings; NULL if they name none */
    unsigned option;
};

/* A zeroed lock is empty. */
struct lock {
    struct lock_entry of[MAX_SOLVERS];
    struct table *tables[MAX_SOLVERS]; /* those that it owns */
};

/* Reads BYTES, which are from the file PATH. Free LOCK even after a failure. */
bool lock_parse(struct span bytes, const char *path, struct lock *lock, struct diag *diag);

/* Adds the text of a lock with the ENTRIES of the solvers, or nothing if all are empty. */
void lock_write(const struct lock_entry entries[], struct buf *out);

void lock_free(struct lock *lock);
