/* A gradebook as the records of three sheets, and as a summary for a person. */
#pragma once

#include "judge/marks/marks.h"
#include "report/reports.h"
#include "solvers/solver.h"

extern const struct sheet verdicts_sheet; /* a row for each run */
extern const struct sheet programs_sheet; /* a row for each mark */

/* A row for each total. It must not move. */
struct marks_sheet {
    struct sheet sheet;
    struct column columns[MAX_SOLVERS + 5];
};

/* Gives MARKS a column for each of SETS. Until those are known, they may be none. */
void marks_sheet_set(struct marks_sheet *marks, const struct test_sets *sets);

/* Sends all the rows of TOTAL. */
bool sheets_write(const struct author_total *total, const struct gradebook *book,
                  const struct marks_sheet *marks, struct reports *reports, struct diag *diag);

/* How many marks BOOK has, and how many of them were ACCEPTED. */
size_t gradebook_count_marks(const struct gradebook *book, size_t *accepted);

/*
 * Adds the totals, for standard error. On a terminal each score comes first; with NAME_ALL, each
 * failure.
 */
void gradebook_summarise(const struct gradebook *book, bool name_all, struct buf *out);

/* Returns the text that goes before the note of TOTAL: "late; ", "late" or "". */
const char *author_total_lateness(const struct author_total *total);

/* Adds a line for each author who was late or has a note. */
void gradebook_list_notes(const struct gradebook *book, struct buf *out);

/* Adds the first failure of TOTAL for each puzzle, for its author to read. */
void author_total_comment(const struct author_total *total, const struct gradebook *book,
                          struct buf *out);

/* What --dry-run prints: a row for each program, and for each author without one. */
extern const struct sheet found_sheet;

/*
 * Sends the rows of AUTHOR, whose row in the roster starts on ROSTER_LINE, or 0 if there is none.
 */
bool found_sheet_write(const struct submission *author, size_t roster_line, struct reports *reports,
                       struct diag *diag);
