/* Auditing cases: finding what is wrong with them, and what they fail to check. */
#pragma once

#include "grade/batch.h"
#include "solvers/coverage.h"
#include "suite/distinct.h"
#include "suite/other_tables.h"
#include "suite/rules.h"

/* The faults that an audit looks for in each case. */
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
    const char *check;  /* its name in the report */
    const char *phrase; /* the words that follow "3 cases" */
    bool is_note;       /* it is a problem only under --strict */
} fault_kinds[FAULTS];

/* A count of cases, with the paths of the first few. */
struct finding {
    size_t cases;
    struct strings paths;
    struct strings reasons; /* one for each path */
};

/* Cases of one puzzle whose rules agree, so that one program can pass them all. */
struct rule_group {
    struct common_rules common;
    struct finding cases;
    size_t valid;              /* how many are readable and within the statement */
    struct coverage *coverage; /* of the valid cases */
};

/* The results for one puzzle. */
struct puzzle_audit {
    const struct solver *solver; /* NULL for the files that belong to no puzzle */
    size_t cases;
    struct finding findings[FAULTS];
    struct rule_group *groups; /* the largest is first, and only its gaps are worked out */
    size_t group_count;
    struct table_sizes sizes;
    struct other_tables other_tables;
    struct set seen; /* for distinct_add */
    struct checks checks;
};

struct audit {
    /* One for each solver, in order, and then one for the files that belong to no puzzle. */
    struct puzzle_audit puzzles[MAX_SOLVERS + 1];
    size_t count;
    bool strict;
};

/* Audits the cases of BATCH, whose overrides must outlive the result. Returns NULL on failure. */
struct audit *audit_run(struct batch batch, bool strict, struct diag *diag);

enum audit_status { AUDIT_OK, AUDIT_NOTE, AUDIT_PROBLEM };

enum audit_status audit_status_of(const struct audit *audit, const struct puzzle_audit *part,
                                  enum fault fault);

/* Returns the number of checks that the largest group of PART does not cover. */
size_t audit_gaps(const struct puzzle_audit *part);

/* Returns the worst status of any check. */
enum audit_status audit_verdict(const struct audit *audit);

void audit_free(struct audit *audit);
