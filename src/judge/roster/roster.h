/* A course system's gradebook, which gets one column filled in and goes back as it came. */
#pragma once

#include "base/diag.h"
#include "files/output.h"
#include "judge/class/submission.h"
#include "judge/marks/marks.h"
#include "judge/roster/spreadsheet.h"

#define NO_COLUMN SIZE_MAX

struct roster {
    struct spreadsheet sheet;
    const struct submissions *class;
    size_t header; /* its row */
    size_t marks;  /* these three are columns */
    size_t comments;
    size_t keys;                   /* the one that says whose a row is */
    bool decimal_comma;            /* as in 7,50 */
    struct spreadsheet_row **rows; /* for each submission; NULL if it has none */
};

/*
 * Reads BYTES, picks the COLUMN for marks by its header, and finds the row of each author of
 * CLASS. Whatever could put a mark in the wrong cell is an error. Free ROSTER either way.
 */
bool roster_read(struct roster *roster, struct span bytes, const char *column,
                 const struct submissions *class, struct diag *diag);

/* Warns about the roster at PATH if its column is out of other than POINTS, in hundredths. */
void roster_check_points(const struct roster *roster, uint64_t points, const char *path,
                         const struct sink *sink);

/* Gives the author of SUBMISSION a SCORE, in hundredths, and a COMMENT if there is room for it. */
void roster_fill(struct roster *roster, const struct submission *submission, uint64_t score,
                 const char *comment);

/* After all the marks: names the rows left as they are, and counts the authors with no row. */
size_t roster_name_leftovers(const struct roster *roster, const char *path,
                             const struct sink *sink);

void roster_free(struct roster *roster);

/* For roster.c: sets KEYS and ROWS. */
bool roster_match(struct roster *roster, struct diag *diag);

/* The number in a cell such as "Participant 11", or NULL if the cell is not like that. */
const char *roster_number_after_word(const char *cell);

/* The file to upload to a course system: its own roster, with the marks of a gradebook in it. */

/* Start with the first three, and the rest zeroed. */
struct upload {
    const char *roster_path;
    const char *column; /* NULL for the usual one */
    struct output *output;

    struct roster roster;
    size_t without_row; /* the authors who have no row */
};

/* Reads the roster and matches CLASS to it, so that a fault shows before any program is run. */
bool upload_prepare(struct upload *upload, const struct submissions *class,
                    const struct gradebook *book, struct diag *diag);

/* Writes it with the marks of BOOK, and names what did not match. */
bool upload_write(struct upload *upload, const struct gradebook *book, struct diag *diag);
