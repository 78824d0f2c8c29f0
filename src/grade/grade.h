/* Grading one case: reading it, solving it, and comparing or writing its answer file. */
#pragma once

#include "cases/find.h"
#include "grade/case.h"
#include "report/summary.h"

enum write_answers {
    WRITE_NONE,
    WRITE_MISSING,
    WRITE_ALL,
    WRITE_BY_CALLER, /* write nothing, but tell the caller which answer files are shared */
};

struct grading_mode {
    enum write_answers write;
    bool old_rules; /* grade under the rules that the answers were made with, for move_plan */
    bool require_answers;
    bool require_cases; /* any file that only looks like an answer is an error, as with
                           REQUIRE_ANSWERS */
    bool raw; /* there is no solver: a case passes if it and its answer file can be read */
};

struct case_result {
    enum file_outcome {
        OUTCOME_ROW,
        OUTCOME_SKIPPED,      /* DETAIL says why */
        OUTCOME_LONE_ANSWER,  /* it may be an answer with no case: skipped, with a warning */
        OUTCOME_WRITE_FAILED, /* the answer file could not be written; DETAIL says why */
    } outcome;
    size_t examples;  /* in the file; if there are several, each has a result of its own */
    const char *name; /* set by the batch: the path, with #1 or #2 if there are several */
    enum status status;
    const struct solver *solver;    /* NULL if unknown */
    const char *table;              /* its name; "" if unknown */
    const struct table *table_used; /* NULL if that is unknown, or is the case's own */
    struct span answer; /* one value on each line; for a raw case, the bytes of its answer file */
    struct span expected;
    struct span detail;
    struct case_fault fault;
    bool warned;
    bool wrote_answer;
    bool has_pasted_output;
    bool has_conflict;       /* a second answer contradicts the one that was used */
    bool needs_swap;         /* it failed in a way that a change of its rules would explain */
    const char *shared_with; /* as given to grade_file */
    struct puzzle *puzzle;   /* NULL if it could not be read; the caller frees it */

    /* The bytes of the two files. Each is empty if that file was not read. */
    struct span input;
    struct span answer_file;

    /* The file that it is in, and its number there. This lasts as long as the spans do. */
    const struct case_file *file;
    size_t example;

    void *inspection; /* see batch.h */
};

/* The buffers that one thread reuses for every case. Start with it zeroed. */
struct grade_worker {
    struct file_reader cases;
    struct file_reader answers;
    struct case_file file;
    struct dir_settings old_settings;
    struct buf scratch;
    struct buf answer;
    struct buf expected;
    struct buf detail;
};

/*
 * Grades one file. SHARED_WITH, unless NULL, is another case that has the same answer file, which
 * is then not written. The spans in the result are valid until WORKER is used again.
 */
struct case_result grade_file(struct grade_worker *worker, const struct found_file *found,
                              const char *shared_with, struct grading_mode mode);

/* Grades example INDEX of the file that WORKER last graded. Example 0 is what grade_file gave. */
struct case_result grade_example(struct grade_worker *worker, const struct found_file *found,
                                 size_t index, struct grading_mode mode);

void grade_worker_free(struct grade_worker *worker);
