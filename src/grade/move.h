/* Moving a case from its old rules to new ones. `swap` does so in place, and `export` in a copy. */
#pragma once

#include "grade/grade.h"

struct move_policy {
    bool in_place;      /* the folder itself is changing its rules */
    bool accepts_edits; /* with no lock, accept any answer that an edit to the table explains */
};

/* What a case becomes under the new rules. */
struct case_move {
    enum move_verdict {
        MOVE_ACCEPTED,
        MOVE_WRONG_ANSWER, /* it can be moved, but that would turn a wrong answer into a pass */
        MOVE_MALFORMED,
        MOVE_CANNOT_REDRAW,
        MOVE_CONTRADICTS, /* it is in a statement that has another table than the new one */
    } verdict;
    struct buf detail; /* why it is not accepted */

    /* These are set for the first two verdicts. */
    struct puzzle *puzzle;
    struct buf redrawn; /* the new text of the case; empty if it needs none */
    struct buf answer;
};

/*
 * Plans the move of a case to the rules of FOUND. RESULT is from grading it under its old rules,
 * and must still have its files. Free MOVE afterwards.
 */
void move_plan(const struct found_file *found, const struct case_result *result,
               struct move_policy policy, struct case_move *move);

void move_free(struct case_move *move);

/* Whether the case has a stored answer, in a file or pasted below it. */
bool move_has_answer(const struct found_file *found, const struct case_result *result);

/* Whether other rules could turn the answer BEFORE into AFTER. */
bool move_explains(const struct solver *solver, struct span before, struct span after);

/*
 * Whether that change makes a number a word, in a case that leaves its table out. That is what
 * happens when such a case is read with a table that it was not drawn in.
 */
bool move_loses_number(const struct puzzle *puzzle, struct span before, struct span after);
