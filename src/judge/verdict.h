/* Verdicts: from what a program did on one case to what is said about it. */
#pragma once

#include "judge/exam.h"
#include "judge/protocol.h"

/* By precedence. */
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

const char *verdict_name(enum verdict verdict);

struct result {
    enum verdict verdict;
    uint64_t cpu_ms;
    uint64_t memory_kib;
    struct buf detail;
    uint32_t mistakes; /* one bit for each of the solver's that would print this output */
};

/* The verdict that OUTCOME earns whatever the output, with its DETAIL; VERDICT_AC if none. */
enum verdict verdict_of_outcome(const struct outcome *outcome, const struct limits *limits,
                                struct buf *detail);

/* Judges one run. The caller frees the detail. */
struct result verdict_of_run(const struct question *question, const struct outcome *outcome,
                             const struct limits *limits, struct span output);

/* Adds to each wrong answer of one program the hint that fits it and most of the others. */
void verdict_add_hints(const struct solver *solver, struct result results[], size_t count);

/* Adds the line of a compiler's or a program's MESSAGES that best says what went wrong. */
void verdict_quote(struct span messages, struct buf *out);
