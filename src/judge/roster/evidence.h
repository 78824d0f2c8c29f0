/* What an author's name says about the row that their id led to. */
#pragma once

#include "base/set.h"
#include "judge/roster/roster.h"

/* Returns the text of every cell, and of adjacent cells joined, for name_evidence. */
struct set evidence_collect(const struct roster *roster);

struct name_evidence {
    bool in_row;      /* the name, or a part of it, is a whole cell of the row */
    size_t other_row; /* a row that has the name, or a part that this row lacks; or 0 */
};

/* The parts of a name are between - and _, as in ana-lab1. CELLS is from evidence_collect. */
struct name_evidence name_evidence(const struct roster *roster, const struct set *cells,
                                   const struct submission *author, size_t row);

/* Whether every word of AUTHOR's name is in ROW's first two cells, where Moodle names a person. */
bool names_the_participant(const struct submission *author, const struct spreadsheet_row *row);
