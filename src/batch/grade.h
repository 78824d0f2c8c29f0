/* Grading one case: reading it, solving it, and comparing or writing its answer file. */
#pragma once

#include "batch/walk.h"
#include "report/summary.h"

enum write_answers { WRITE_NONE, WRITE_MISSING, WRITE_ALL };

struct grade {
    enum fate {
        FATE_ROW,
        FATE_SKIPPED,      /* DETAIL says why */
        FATE_LONE_ANSWER,  /* skipped, with a warning */
        FATE_WRITE_FAILED, /* of the answer file; DETAIL says why */
    } fate;
    enum status status;
    const char *solver; /* these two are "" if unknown */
    const char *table;
    struct span answer; /* each value on its own line */
    struct span expected;
    struct span detail;
    bool warned;
    bool wrote_answer;
    struct puzzle *puzzle; /* NULL if it could not be read; the caller frees it */
};

/* One thread's working space. Starts zeroed. */
struct grader {
    struct file_reader cases;
    struct file_reader answers;
    struct buf scratch;
    struct buf answer;
    struct buf expected;
    struct buf detail;
};

/* The spans in the result last until GRADER is used again. */
struct grade grade_find(struct grader *grader, const struct find *find, enum write_answers write);

void grader_free(struct grader *grader);
