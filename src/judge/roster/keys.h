/* The forms in which names and ids are compared, and indexes of a roster's rows by them. */
#pragma once

#include "base/set.h"
#include "judge/roster/roster.h"

enum key_form {
    KEY_EXACT,
    KEY_ANY_CASE,
    KEY_PARTICIPANT, /* only the number of "Participant 11" */
    KEY_LOOSE,       /* without case or punctuation; it checks a match, and never makes one */
    KEY_MOODLE_TEAM, /* these three are a team's name as it appears in that system's download */
    KEY_GITHUB_TEAM,
    KEY_CANVAS_TEAM,
};

/* Replaces the contents of KEY with TEXT in FORM. */
void key_set(struct buf *key, struct span text, enum key_form form);

/* The cells of a column, or of two adjacent ones that are joined as first and last names. */
struct key_column {
    size_t first;
    size_t second;         /* NO_COLUMN if there is only one */
    const char *separator; /* between the two */
    enum key_form form;
};

static inline struct key_column key_column(size_t column, enum key_form form)
{
    return (struct key_column){column, NO_COLUMN, "", form};
}

/*
 * Numbers the columns that can hold a name: each one alone, and then joined with a neighbour.
 * Returns false if NUMBER is past the last.
 */
bool key_column_for_names(const struct roster *roster, size_t number, enum key_form form,
                          struct key_column *column);

/* Replaces the contents of KEY with what ROW has in COLUMN. */
void key_set_from_row(struct buf *key, const struct spreadsheet_row *row, struct key_column column);

/* Rows are counted from 0. Row 0 is at or above the header, so it stands for none. */
struct row_index {
    struct key_column column;
    struct set first_rows; /* by key */
    size_t *next_rows;     /* for each row, the next one with the same key */
};

/* Indexes the rows below the header, or only those that have no author yet. */
struct row_index row_index_make(const struct roster *roster, struct key_column column,
                                bool only_free_rows);

/* Returns the first row that has TEXT, or 0. */
size_t row_index_find(const struct row_index *index, const char *text);

void row_index_free(struct row_index *index);
