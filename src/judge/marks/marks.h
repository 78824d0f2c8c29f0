/* The marks of a class: for each author, each of their programs; for each program, each case. */
#pragma once

#include "judge/cases.h"
#include "judge/class/submission.h"
#include "judge/marks/causes.h"
#include "judge/marks/feedback.h"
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

    const struct result *first_failure; /* NULL if it was accepted */

    /*
     * For each cause of failure, the smallest case, which is secret only if they all are. Only
     * these results, and those that the feedback shows, keep their output and their messages.
     */
    const struct result *examples[MAX_EXAMPLES_SHOWN];
    size_t example_count;
    struct digest wrong_output; /* of all its wrong answers that have no hint */

    struct feedback feedback; /* the results and the examples above are for the teacher only */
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
    const struct submissions *class;
    const struct test_sets *sets;
    uint64_t points; /* for passing every case, in hundredths */
    bool strict;     /* PE is not accepted */
    const struct sink *sink;
    struct strings absentees; /* the students who are only on the roster */

    /* These start zeroed. */
    struct author_total *totals;
    size_t count;
};

/*
 * Lists the totals of the authors in share SHARD, from 0, of SHARDS. Each has a mark without
 * results for every puzzle that each program may be for.
 */
void gradebook_plan(struct gradebook *book, size_t shard, size_t shards);

/* Works out the hints and the score from the results of MARK. Any thread may call it. */
void mark_score(struct mark *mark, const struct gradebook *book);

/* Returns why RESULT of MARK failed, in words that other failures with that cause share. */
const char *mark_cause(const struct mark *mark, const struct result *result);

/* Once all the marks of TOTAL are scored, chooses among them and adds them up. */
void author_total_complete(struct author_total *total, const struct gradebook *book);

void gradebook_free(struct gradebook *book);

/* The first of the best marks of TOTAL for SET; NULL if it has none for that. */
const struct mark *author_total_best(const struct author_total *total, const struct test_set *set);
