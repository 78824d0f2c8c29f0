/* How many of a class's programs passed each case. */
#pragma once

#include "report/judged.h"

struct rate {
    char *path;
    size_t number; /* among the cases of its puzzle, from 1 */
    size_t passed;
    size_t runs;
};

/* Starts zeroed. */
struct rates {
    struct rate *items;
    size_t count;
    const struct rate **hardest_first; /* once they are ranked */
};

/* Adds the cases that PROGRAM ran on, and returns the index of the first. */
size_t rates_add_cases(struct rates *rates, const struct program_record *program);

/* Counts the runs of PROGRAM, whose cases start at FIRST. */
void rates_count(struct rates *rates, size_t first, const struct program_record *program);

/* Call it after the last program, and before the two below. */
void rates_rank(struct rates *rates);

void rates_add_hardest(struct buf *out, const struct rates *rates);
void rates_add_section(struct buf *out, const struct rates *rates);

void rates_free(struct rates *rates);
