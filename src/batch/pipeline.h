/* From a file that was found to its row: bundles are graded on the pool, and counted in order. */
#pragma once

#include "batch/bundle.h"

struct pipeline {
    const struct batch *batch;
    struct summary *summary;
    struct diag *diag; /* says why it stopped */
    struct pool *pool;
};

/* Starts the pool of PIPELINE, whose other members are set. It must not move. */
void pipeline_start(struct pipeline *pipeline);

/* Takes BUNDLE. False if the pipeline has stopped. */
bool pipeline_submit(struct pipeline *pipeline, struct bundle *bundle);

/* Waits for the last rows. False if it had stopped. */
bool pipeline_finish(struct pipeline *pipeline);
