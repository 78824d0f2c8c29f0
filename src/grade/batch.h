/* A batch: finding cases, grading them on the worker pool, and handing them back in order. */
#pragma once

#include "files/output.h"
#include "grade/grade.h"

struct batch {
    char *const *paths; /* folders, files and archives */
    size_t path_count;
    const struct overrides *overrides;
    struct grading_mode mode;
    size_t jobs; /* 0 for the processors available */
    bool verbose;
    const struct sink *sink;

    /* Optional. The batch fails if one would replace a case, an answer, a table or an archive. */
    const struct outputs *outputs;

    /*
     * Optional, and called for each row on a worker, while GRADE still has its puzzle and the bytes
     * of its files. What it appends to NOTES, which has other things already, goes to TAKE_ROW.
     */
    void (*inspect)(const struct found_file *find, const struct case_result *grade,
                    struct buf *notes, void *context);

    /* Called for each row in order, on the caller's thread. Only a raw case keeps its input. */
    bool (*take_row)(const struct found_file *find, struct case_result *grade, void *context,
                     struct diag *diag);
    void *context;
    bool keep_puzzles; /* so that TAKE_ROW can take each one, leaving NULL */
};

/* Counts the cases into SUMMARY. False if the job could not be done. */
bool batch_run(const struct batch *batch, struct summary *summary, struct diag *diag);
