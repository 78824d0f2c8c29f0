/* The faults that an audit looks for, and the cases in which it finds them. */
#pragma once

#include "base/buf.h"

enum fault {
    FAULT_MALFORMED,
    FAULT_WRONG_ANSWER,
    FAULT_OUTSIDE_STATEMENT,
    FAULT_MIXED_RULES,
    FAULT_NO_ANSWER,
    FAULT_NOT_EXACT,
    FAULT_DUPLICATE,
    FAULTS,
};

extern const struct fault_kind {
    const char *check;
    const char *phrase; /* what follows "3 cases" */
    bool is_note;
} fault_kinds[FAULTS];

enum { CASES_NAMED = 5 };

/* Some cases: how many, and the first few. Starts zeroed. */
struct finding {
    size_t cases;
    struct strings paths;
    struct strings reasons; /* one for each path */
};

void finding_add(struct finding *finding, const char *path, const char *reason);

/* Adds the cases of OTHER; all for one REASON, unless that is NULL. */
void finding_add_all(struct finding *finding, const struct finding *other, const char *reason);

void finding_free(struct finding *finding);
