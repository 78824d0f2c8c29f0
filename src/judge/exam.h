/* The cases that programs are judged on, each checked as `grade` would, and held in memory. */
#pragma once

#include "batch/batch.h"
#include "judge/view.h"

struct question {
    char *path;
    struct puzzle *puzzle;
    struct buf input; /* in the statement's exact form */
    char *answer;
};

/* The cases of one puzzle. */
struct paper {
    const struct solver *solver;
    struct question *questions;
    size_t count;
};

struct exam {
    struct paper *papers;
    size_t count;
};

/*
 * Reads the cases of BATCH, and hides their folders from VIEW. If any is not sound, says so and
 * fails. Free EXAM either way.
 */
bool exam_read(struct exam *exam, struct batch batch, struct view *view);

/* The cases of SOLVER, or NULL if there are none. */
struct paper *exam_paper(const struct exam *exam, const struct solver *solver);

void exam_free(struct exam *exam);
