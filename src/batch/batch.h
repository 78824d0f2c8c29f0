/* A batch: finding cases, grading them on the worker pool, and handing them back in order. */
#pragma once

#include "batch/grade.h"
#include "report/reports.h"

struct batch {
    char *const *paths;
    size_t path_count;
    const struct choices *choices;
    size_t jobs; /* 0 for the processors available */
    bool verbose;
    enum write_answers write;

    const struct reports *reports; /* must not replace any file of the batch */

    /* Called for each row, on the caller's thread. */
    bool (*take_row)(const struct find *find, struct grade *grade, void *context);
    void *context;
    bool keep_puzzles; /* so that TAKE_ROW can take each one, leaving NULL */
};

/* Counts the cases into SUMMARY. False, after saying why, if the job could not be done. */
bool batch_run(const struct batch *batch, struct summary *summary);
