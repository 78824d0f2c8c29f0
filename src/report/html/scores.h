/* The scores of a class: their spread, and who has the lowest. */
#pragma once

#include "report/judged.h"

/* Starts zeroed. */
struct scores {
    struct score {
        uint64_t hundredths;
        size_t order;
        struct buf author; /* the name, as a link to the first failure */
    } * items;
    size_t count;
    uint64_t points;
    size_t full_marks;
};

/* FAILURE is the number of the author's first program that failed, or 0. */
void scores_count(struct scores *scores, const struct author_record *author, size_t failure);

/* Puts the lowest first. The rest need that, and at least one score. */
void scores_rank(struct scores *scores);

/* Adds a sentence with the mean and the median. */
void scores_add_averages(struct buf *out, const struct scores *scores);

void scores_add_lowest(struct buf *out, const struct scores *scores);
void scores_add_spread(struct buf *out, const struct scores *scores);

void scores_free(struct scores *scores);
