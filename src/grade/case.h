/* Parsing the bytes of a case file into a puzzle. */
#pragma once

#include "cases/settings.h"

/* The largest case file or answer file that is read. */
enum { CASE_MAX_MIB = 64 };

/* The result of reading a case. */
struct parsed_case {
    struct puzzle *puzzle;       /* NULL on failure; the caller frees it */
    const struct solver *solver; /* NULL if the puzzle is not recognised */
    bool recognised;             /* the content is clearly a case, though it may be malformed */
    bool has_output;             /* it is a pasted example that includes its answer */
    struct text output; /* that answer, for answer_read_text; valid until SCRATCH is reused */
    struct diag diag;   /* on failure */
};

/*
 * Detects the puzzle, unless SETTINGS name one, and parses it. SCRATCH is reusable working space.
 */
void case_read(struct span bytes, const struct dir_settings *settings, struct buf *scratch,
               struct parsed_case *parsed);

/* Whether BYTES are a well-formed case under SETTINGS. */
bool case_is_readable(struct span bytes, const struct dir_settings *settings);

/*
 * Whether a correct program that reads the case's file would print ANSWER. It would not if the user
 * named a table that replaces the one in the file and changes the answer; DIAG then says so.
 */
bool case_agrees_with_itself(const struct puzzle *puzzle, struct span answer, struct buf *scratch,
                             struct diag *diag);

/* Whether BYTES, a case or an answer of SOLVER, have no title, comment, label or other text. */
bool bytes_are_only_data(struct span bytes, const struct solver *solver);

/* For --strict: whether BYTES equal EXACT. If not, DIAG describes the first difference. */
bool bytes_are_exact(struct span bytes, struct span exact, struct diag *diag);
