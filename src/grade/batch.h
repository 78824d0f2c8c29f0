/*
 * Grading a batch: finding the cases, grading them in parallel, and passing on the rows in order.
 */
#pragma once

#include "files/output.h"
#include "grade/grade.h"

struct batch {
    char *const *paths; /* folders, files and archives */
    size_t path_count;
    const struct overrides *overrides;
    const struct strings *excluded; /* globs; may be NULL */
    struct grading_mode mode;
    size_t jobs; /* 0 for the processors available */
    bool verbose;
    const struct sink *sink;

    /* Optional: the reports of the run. The batch fails if one would replace a protected file. */
    const struct outputs *outputs;

    /*
     * Optional. Called on a worker for each row, while RESULT still has its puzzle and the bytes of
     * its files. What it returns is the inspection of the result, which TAKE_ROW can use. Unless it
     * is NULL, the batch then passes it to RELEASE.
     */
    void *(*inspect)(const struct found_file *found, const struct case_result *result,
                     void *context);
    void (*release)(void *inspection);

    /* Called for each row in order, on the caller's thread. Only a raw case still has its input. */
    bool (*take_row)(const struct found_file *found, struct case_result *result, void *context,
                     struct diag *diag);
    void *context;

    /* If this is set, TAKE_ROW gets each puzzle, and can keep it by setting it to NULL. */
    bool keep_puzzles;
};

/* Returns those of the batch's globs that match a file. It gives no messages. */
struct strings batch_matching_globs(const struct batch *batch);

/* Grades the cases, and counts them in SUMMARY. Returns false if the job could not be done. */
bool batch_run(const struct batch *batch, struct summary *summary, struct diag *diag);
