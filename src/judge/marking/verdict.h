/* Verdicts: from what a program did on one case to what is said about it. */
#pragma once

#include "judge/marking/testset.h"
#include "judge/sandbox/protocol.h"
#include "report/judged.h"

/* The wrong programs, among those that a solver knows, that would print a given output. */
struct suspects {
    struct suspect {
        unsigned mistake;
        unsigned variant;
    } * items;
    size_t count;
};

struct result {
    enum verdict verdict;
    uint64_t cpu_ms;
    uint64_t memory_kib;
    struct buf detail;
    struct suspects suspects;
};

/* The verdict that OUTCOME earns whatever the output, with its DETAIL; VERDICT_AC if none. */
enum verdict verdict_of_outcome(const struct outcome *outcome, const struct limits *limits,
                                struct buf *detail);

/* Judges one run. */
struct result verdict_of_run(const struct testcase *testcase, const struct outcome *outcome,
                             const struct limits *limits, struct span output);

void result_free(struct result *result);

/* A compiler's first error is the real one, and a program's last. */
enum quoting { QUOTE_FIRST, QUOTE_LAST };

/* Adds a colon and the line of MESSAGES that best says what went wrong, if there is one. */
void verdict_quote(struct span messages, enum quoting which, struct buf *out);
