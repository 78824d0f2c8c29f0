/* Every verdict of a class on one puzzle: as a table of authors by cases, and as pass rates. */
#pragma once

#include "report/judged.h"

struct case_rate {
    char *path;
    size_t number; /* from 1 */
    size_t passed;
    size_t runs;
};

struct matrix {
    char *solver;
    struct case_rate *cases;
    struct case_rate **hardest_first; /* once it is ranked */
    size_t case_count;
    struct matrix_row {
        struct buf start; /* the cells before the verdicts */
        struct matrix_cell {
            uint8_t verdict;
            bool accepted;
        } * cells;
    } * rows;
    size_t row_count;
};

/* One for each puzzle. Starts zeroed. */
struct matrices {
    struct matrix *items;
    size_t count;
};

/* Adds a row for PROGRAM, which must have run, and links to card NUMBER unless that is 0. */
void matrices_count(struct matrices *matrices, const struct author_record *author,
                    const struct program_record *program, size_t number);

/* Ranks the cases, after the last program. Returns the hardest, or NULL if there is none. */
const struct case_rate *matrices_rank(struct matrices *matrices);

void matrices_add_pass_rates(struct buf *out, const struct matrices *matrices);
void matrices_add_verdicts(struct buf *out, const struct matrices *matrices);

void matrices_free(struct matrices *matrices);
