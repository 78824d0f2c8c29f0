/* Verdicts: from what a program did on one case to what is said about it. */
#pragma once

#include "judge/cases.h"
#include "judge/marks/suspects.h"
#include "sandbox/protocol.h"

/* In order of precedence. */
enum verdict {
    VERDICT_CE,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_WA,
    VERDICT_PE,
    VERDICT_AC,
    VERDICTS,
};

/* These return, for example, "WA" and "wrong answer". */
const char *verdict_name(enum verdict verdict);
const char *verdict_meaning(enum verdict verdict);

/* One program on one case. */
struct result {
    const struct test_case *test; /* NULL for a CE */
    enum verdict verdict;
    bool accepted;   /* set when it is marked, since PE is accepted only without --strict */
    bool near_limit; /* it ended so near the time limit that another run could differ */
    uint64_t cpu_ms;
    uint64_t memory_kib;
    struct buf detail;
    struct buf hint;     /* empty if there is none */
    const char *mistake; /* the hint again, if it names one of the puzzle's known mistakes */

    /* Unless it is AC: the start of what it printed, and its own or its compiler's messages. */
    struct buf output;
    bool output_cut;
    struct buf errors;

    /* Evidence for hints. */
    bool right_values; /* even if the layout is wrong or it then crashed */
    bool crashed;      /* it was ended by a signal */
    bool idled;
    bool wrote_a_file;
    struct suspects suspects;
};

/* The verdict that OUTCOME earns whatever the output, with its DETAIL; VERDICT_AC if none. */
enum verdict verdict_of_outcome(const struct outcome *outcome, const struct limits *limits,
                                struct buf *detail);

/* Judges one run. ERRORS is its standard error as it should be shown. */
struct result verdict_of_run(const struct test_case *test, const struct outcome *outcome,
                             const struct limits *limits, struct span output, struct span errors);

/* The one result, a CE, of a program that cannot be run. It quotes the compiler's MESSAGES. */
struct result result_rejected(struct span reason, struct span messages);

/* Whether the program ran to its end, and was judged on its output. */
bool result_is_finished(const struct result *result);

/* Adds the detail and the hint, as a report has them. */
void result_describe(const struct result *result, struct buf *out);

/* Frees the output and the messages, which only hints and pages need. */
void result_drop_output(struct result *result);

void result_free(struct result *result);
