/* The cases that programs are judged on, each checked as `grade` would, and held in memory. */
#pragma once

#include "grade/batch.h"
#include "judge/class/submission.h"
#include "sandbox/mounts.h"

struct test_case {
    char *path;
    const char *name;      /* the end of PATH, without the folders that the whole set shares */
    struct puzzle *puzzle; /* NULL if there is no solver */
    char *table;           /* the name that PUZZLE points to */
    struct buf input;      /* in the statement's exact form; with no solver, as it is in the file */
    struct buf answer;     /* in UTF-8 */
    char *encoding;        /* the one that its folder states, or NULL */
    unsigned weight;
    bool secret; /* students are not shown it */
};

/* The cases of one puzzle. */
struct test_set {
    const struct solver *solver; /* NULL for a problem that we know only by its answer files */
    const char *name;
    unsigned time_limit_ms;
    unsigned memory_limit_mib;
    struct test_case *cases;
    size_t count;
    uint64_t weight;         /* of them all; never 0 */
    bool omits_secret_cases; /* it is only the public part of a puzzle's cases */
};

struct test_sets {
    struct test_set *items; /* in the order of their first cases */
    size_t count;
};

/*
 * Reads the cases of BATCH, counts them into SUMMARY, and hides their folders from MOUNTS. Fails if
 * any is malformed or has a wrong answer, or if no program could pass them all. Free SETS either
 * way.
 */
bool test_sets_read(struct test_sets *sets, struct batch batch, struct mounts *mounts,
                    struct summary *summary, struct diag *diag);

/* The cases of SOLVER, or NULL if there are none. */
struct test_set *test_sets_find(const struct test_sets *sets, const struct solver *solver);

void test_sets_free(struct test_sets *sets);
