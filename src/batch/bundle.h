/* Files that go to a worker together, since one file is too little work to be worth a lock. */
#pragma once

#include "batch/batch.h"
#include "batch/sharing.h"

struct bundle {
    struct bundle *next;           /* for its owner */
    const struct sharing *sharing; /* NULL if none is known */
    size_t count;
    size_t capacity;
    size_t graded; /* the rest were left, for the bundle had grown heavy */

    /* The items' strings, packed in order. They are pointed at once the buffer stops growing. */
    struct buf paths;
    struct buf results;
    struct bundle_item {
        struct find find;
        struct grade grade;
    } items[];
};

struct bundle *bundle_new(size_t capacity);

/* Adds a copy of FIND. */
void bundle_add(struct bundle *bundle, const struct find *find);

/* On a worker: grades the first item, and goes on until about a MiB of results has gathered. */
void bundle_grade(struct bundle *bundle, struct grader *grader, const struct batch *batch);

/* On the thread that added the items. */
void bundle_free(struct bundle *bundle);
