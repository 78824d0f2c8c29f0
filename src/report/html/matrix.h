/* Every verdict of a class, as a table of authors by cases for each puzzle. */
#pragma once

#include "report/html/rates.h"

/* Starts zeroed. */
struct matrices {
    struct matrix *items;
    size_t count;
    struct rates rates; /* of the cases of them all */
};

/* Adds a row for PROGRAM, which links to card NUMBER unless that is 0. */
void matrices_count(struct matrices *matrices, const struct author_record *author,
                    const struct program_record *program, size_t number);

/* The rates must have been ranked. */
void matrices_add_section(struct buf *out, const struct matrices *matrices);

void matrices_free(struct matrices *matrices);
