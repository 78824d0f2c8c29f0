/* A course system's gradebook, which gets one column filled in and goes back as it came. */
#pragma once

#include "judge/class/submission.h"
#include "judge/roster/spreadsheet.h"

#define NO_COLUMN SIZE_MAX

struct roster_options {
    const char *path;      /* for messages */
    const char *column;    /* NULL for the usual one */
    const char *id_column; /* NULL to find it */
    bool replace_marks;
    bool never_lower; /* it overrides REPLACE_MARKS */
};

struct roster {
    struct roster_options options;
    const struct submissions *class;
    struct spreadsheet sheet;
    size_t header; /* its row */
    size_t marks;  /* these three are columns */
    size_t comments;
    size_t keys;        /* the one that says whose a row is */
    bool decimal_comma; /* as in 7,50 */

    /* For each row; NULL if it has none. A team has several rows. */
    const struct submission **authors;
    size_t *first_lines; /* for each author, the line of their first row; or 0 */
};

/*
 * Reads BYTES, picks the column for marks, and finds the rows of each author of CLASS. Whatever
 * could put a mark in the wrong cell is an error. Free ROSTER either way.
 */
bool roster_read(struct roster *roster, struct span bytes, struct roster_options options,
                 const struct submissions *class, struct diag *diag);

/* Returns what the roster says that its column is out of, in hundredths; or 0. */
uint64_t roster_maximum(const struct roster *roster);

/* Fails for Moodle's course gradebook, whose importer cuts a mark down to an unstated maximum. */
bool roster_check_needs_no_maximum(const struct roster *roster, struct diag *diag);

/* What one author gets. COMMENT is NULL if they were not judged, as in another shard. */
struct roster_mark {
    uint64_t score; /* in hundredths */
    char *comment;
};

/*
 * Fills in MARKS, which has one for each author, and reports each change and each row left alone.
 * Returns how many cells kept a different mark.
 */
size_t roster_fill(struct roster *roster, const struct roster_mark marks[],
                   const struct sink *sink);

/* Warns if AUTHOR has no row, and returns whether they have one. */
bool roster_check_has_row(const struct roster *roster, const struct submission *author,
                          const struct sink *sink);

/* Returns the names on the rows of students who handed in nothing and are not excused. */
struct strings roster_absentees(const struct roster *roster);

void roster_free(struct roster *roster);
