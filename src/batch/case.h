/* From the bytes of a case file to a puzzle. */
#pragma once

#include "solvers/rulebook.h"

/* The limit on a case file or an answer file. */
enum { CASE_MAX_MIB = 64 };

/* What came of reading a case. */
struct reading {
    struct puzzle *puzzle;       /* NULL on failure; the caller frees it */
    const struct solver *solver; /* NULL if there is no telling */
    bool recognised;             /* the content is clearly a case, though it may have a mistake */
    struct diag diag;            /* on failure */
};

/* SCRATCH is working space that can be used again. */
void case_read(struct span bytes, const struct rulebook *book, struct buf *scratch,
               struct reading *reading);

/* For --strict: whether BYTES are EXACT. If not, DIAG has the first difference. */
bool bytes_are_exact(struct span bytes, struct span exact, struct diag *diag);
