/* From the bytes of a case file to a puzzle. */
#pragma once

#include "cases/settings.h"

/* The limit on a case file or an answer file. */
enum { CASE_MAX_MIB = 64 };

/* What came of reading a case. */
struct parsed_case {
    struct puzzle *puzzle;       /* NULL on failure; the caller frees it */
    const struct solver *solver; /* NULL if there is no telling */
    bool recognised;             /* the content is clearly a case, though it may have a mistake */
    bool has_output;             /* it is a pasted example, which goes on with its answer */
    struct text output;          /* that, for answer_read_text; valid until SCRATCH is used again */
    struct diag diag;            /* on failure */
};

/* SCRATCH is working space that can be used again. */
void case_read(struct span bytes, const struct dir_settings *book, struct buf *scratch,
               struct parsed_case *reading);

/*
 * Whether a program that is fed the case's file can give ANSWER, the right one. It cannot if a
 * named table has replaced one in the file that gives another; then DIAG says so.
 */
bool case_agrees_with_itself(const struct puzzle *puzzle, struct span answer, struct buf *scratch,
                             struct diag *diag);

/* For --strict: whether BYTES are EXACT. If not, DIAG has the first difference. */
bool bytes_are_exact(struct span bytes, struct span exact, struct diag *diag);
