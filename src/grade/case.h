/* Parsing the bytes of a case file into a puzzle. */
#pragma once

#include "cases/settings.h"
#include "tables/statement.h"
#include "text/examples.h"

/* The largest case file or answer file that is read. */
enum { CASE_MAX_MIB = 64 };

/* The result of reading a case. */
struct parsed_case {
    struct puzzle *puzzle;       /* NULL on failure; the caller frees it */
    const struct solver *solver; /* NULL if the puzzle is not recognised */
    bool recognised; /* the file starts with what is clearly a case, though it may be malformed */
    bool has_output; /* it is a pasted example that includes its answer */
    struct text output; /* that answer, for answer_read_text; it points into the file */
    struct diag diag;   /* on failure */
};

/* A file, decoded and split into its examples. Start with it zeroed; it can be used again. */
struct case_file {
    struct span bytes;
    struct buf store;
    struct text text;
    bool is_undecoded; /* TEXT has bytes that are not UTF-8 */
    struct examples examples;
    struct statement_table tables[MAX_SOLVERS];
};

/* Opens BYTES, which must outlive FILE, and parses the first example. */
void case_file_open(struct case_file *file, struct span bytes, const struct dir_settings *settings,
                    struct parsed_case *parsed);

/* Detects the puzzle of example INDEX, unless SETTINGS name one, and parses it. */
void case_file_parse(const struct case_file *file, size_t index,
                     const struct dir_settings *settings, struct parsed_case *parsed);

void case_file_free(struct case_file *file);

/* Parses BYTES, which must have only one case. Its output is not kept. */
void case_read(struct span bytes, const struct dir_settings *settings, struct parsed_case *parsed);

/* Whether BYTES are a well-formed case under SETTINGS. */
bool case_is_readable(struct span bytes, const struct dir_settings *settings);

/*
 * Whether a correct program that reads the case's file would print ANSWER. It would not if the user
 * named a table that replaces the one in the file and changes the answer; DIAG then says so.
 */
bool case_agrees_with_itself(const struct puzzle *puzzle, struct span answer, struct buf *scratch,
                             struct diag *diag);

/* For --strict: whether BYTES equal EXACT. If not, DIAG describes the first difference. */
bool bytes_are_exact(struct span bytes, struct span exact, struct diag *diag);
