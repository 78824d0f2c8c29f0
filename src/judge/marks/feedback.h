/*
 * What a student may see of a program's results. Feedback pages and roster comments take everything
 * that they say about cases from here, and never from the results themselves.
 *
 * One rule keeps secret cases secret: only the verdict, the weight and the name of a known mistake
 * are copied from them. Everything else is worked out again as if they did not exist. Hiding their
 * text would not be enough, because the hint for one case depends on all the others, and hints
 * decide which cases are drawn.
 */
#pragma once

#include "judge/marks/verdict.h"

struct case_verdict {
    const char *name;    /* NULL if the case is secret */
    const char *mistake; /* the known mistake that failed a secret case, or NULL */
    unsigned weight;
    enum verdict verdict;
    bool accepted;
};

struct feedback {
    struct case_verdict *verdicts; /* one for each case; none for a CE */
    size_t count;

    /* None of these is secret. Each owns its hint, and borrows the rest from the original. */
    struct result *examples;
    size_t example_count;

    struct buf comment; /* the first failure, for a roster; empty if there is none */
};

/*
 * Makes the feedback on RESULTS, which are marked and have their hints. There is one for each case
 * of SET, or a single CE. PROGRAM is NULL if it is missing.
 */
struct feedback feedback_make(const struct program *program, const struct test_set *set,
                              const struct result results[]);

/* Whether FEEDBACK borrows the output and the messages of RESULT. */
bool feedback_shows(const struct feedback *feedback, const struct result *result);

void feedback_free(struct feedback *feedback);
