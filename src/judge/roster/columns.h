/* Finding the header of a roster, and its columns. */
#pragma once

#include "judge/roster/roster.h"

/* Sets HEADER and MARKS. COLUMN is the name of the column for marks. */
bool roster_pick_column(struct roster *roster, const char *column, struct diag *diag);

const struct spreadsheet_row *roster_header(const struct roster *roster);

/* Whether the name of COLUMN in HEADER ends with a closing bracket. */
bool ends_in_brackets(const struct spreadsheet_row *header, size_t column);

/* Returns the column for feedback comments, or NO_COLUMN. */
size_t roster_find_comments(const struct roster *roster);

/* Finds the one column whose header is NAME, or starts with it. OPTION is named in the error. */
bool roster_find_column(const struct roster *roster, const char *name, const char *option,
                        size_t *column, struct diag *diag);

/* Returns the column whose header is NAME in any letter case, or NO_COLUMN. NAME may be NULL. */
size_t roster_column_called(const struct roster *roster, const char *name);

/* Whether it is Moodle's worksheet, in any language: its rows start like "Participant 11". */
bool roster_is_worksheet(const struct roster *roster);
