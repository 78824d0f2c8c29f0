/* The marks of a class: for each author, each of their programs; for each program, each case. */
#pragma once

#include "judge/cases.h"
#include "judge/class/submission.h"
#include "judge/marks/verdict.h"
#include "report/reports.h"

/* What one program earned, or what stands for a missing one. Scores are in hundredths. */
struct mark {
    const struct submission *submission;
    const char *path;
    const struct program *program; /* NULL if it is missing */
    const struct test_set *set;    /* then NULL too, if there is no telling what it was for */
    struct result *results;        /* one for each case, or a single CE */
    size_t count;
    size_t passed;
    uint64_t score;
    enum verdict verdict; /* of the first failure, or AC */

    /* Both are NULL if it was accepted. Only these two keep their output and their messages. */
    const struct result *first_failure;
    const struct result *smallest_failure; /* by its input, and not secret if any is not */
};

/* What one author earned. */
struct author_total {
    const struct submission *submission;
    struct mark *marks;
    size_t count;
    uint64_t *best; /* for each set */
    uint64_t score;
    struct buf note; /* what needs a person's eye */
};

struct gradebook {
    const struct test_sets *sets;
    uint64_t points; /* for passing every case, in hundredths */
    bool strict;     /* PE is not accepted */
    const struct sink *sink;

    /* These start zeroed. */
    struct author_total *totals;
    size_t count;
    size_t settled; /* how many totals are complete: always the first ones */
    struct trial *trials;
    size_t trial_count;
};

/* Lists the totals and the trials of the authors in share SHARD, from 0, of SHARDS. */
void gradebook_plan(struct gradebook *book, const struct submissions *class, size_t shard,
                    size_t shards);

/* Takes over the array of RESULTS of TRIAL. Trials come in the order of the plan. */
void gradebook_add(struct gradebook *book, const struct trial *trial, struct result results[]);

/* Completes the next total and returns it; NULL if there is none, or it waits for a trial. */
const struct author_total *gradebook_settle(struct gradebook *book);

bool gradebook_accepts(const struct gradebook *book, const struct result *result);

void gradebook_free(struct gradebook *book);

/* The first of the best marks of TOTAL for SET; NULL if it has none for that. */
const struct mark *author_total_best(const struct author_total *total, const struct test_set *set);
