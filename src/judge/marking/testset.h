/* The cases that programs are judged on, each checked as `grade` would, and held in memory. */
#pragma once

#include "batch/batch.h"
#include "judge/sandbox/mounts.h"

struct testcase {
    char *path;
    struct puzzle *puzzle;
    struct buf input; /* in the statement's exact form */
    char *answer;
};

/* The cases of one puzzle. */
struct testset {
    const struct solver *solver;
    struct testcase *cases;
    size_t count;
};

struct testsets {
    struct testset *items;
    size_t count;
};

/*
 * Reads the cases of BATCH, and hides their folders from MOUNTS. If any is not sound, says so and
 * fails. Free TESTSETS either way.
 */
bool testsets_read(struct testsets *testsets, struct batch batch, struct mounts *mounts);

/* The cases of SOLVER, or NULL if there are none. */
struct testset *testsets_find(const struct testsets *testsets, const struct solver *solver);

void testsets_free(struct testsets *testsets);
