/* The faults that an audit looks for, and the cases in which it finds them. */
#pragma once

#include "base/buf.h"
#include "cases/settings.h"
#include "grade/batch.h"
#include "solvers/coverage.h"
#include "suite/distinct.h"
#include "suite/rules.h"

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

/* The other tables in reach, and whether they explain the answers that are wrong under this one. */

struct rival {
    struct table *table;
    size_t fits; /* these two count wrong answers */
    size_t misses;
    size_t numbers;    /* of the fits: a word can be the answer under any table */
    bool contradicted; /* by an answer that is right as it is */
};

/* Starts zeroed. */
struct rivals {
    struct rival *items;
    size_t count;
    size_t wrong_answers;
    size_t right_answers;
};

/* Weighs the answer that is EXPECTED of PUZZLE, which was read under BOOK, and is RIGHT or not. */
void rivals_try(struct rivals *rivals, const struct puzzle *puzzle, const struct dir_settings *book,
                struct span expected, bool right);

/* The table that fits most of the wrong answers, and not just by chance; or NULL. */
const struct rival *rivals_best(const struct rivals *rivals);

void rivals_free(struct rivals *rivals);

/* An audit of a batch: what is wrong with its cases, and what they fail to check. */

/* The cases of a puzzle that are under rules that agree. */
struct rule_group {
    struct common_rules common;
    struct finding cases;
    struct coverage *coverage; /* of those that are within the statement */
    size_t sound;              /* how many those are */
};

/* All about the cases of one puzzle. */
struct puzzle_audit {
    const struct solver *solver; /* NULL for the files that are of no puzzle */
    size_t cases;
    struct finding findings[FAULTS];
    struct rule_group *groups; /* in the end the largest is first, and its gaps are known */
    size_t group_count;
    struct rivals rivals;
    struct distinct distinct;
    struct checks checks;
};

struct audit {
    /* In the order of the registry, and then one for the files of no puzzle. */
    struct puzzle_audit puzzles[MAX_SOLVERS + 1];
    size_t count;
    bool strict;
};

/* Audits the cases that BATCH names, or returns NULL. Its choices must outlive the result. */
struct audit *audit_run(struct batch batch, bool strict, struct diag *diag);

enum audit_status { AUDIT_OK, AUDIT_NOTE, AUDIT_PROBLEM };

enum audit_status audit_status_of(const struct audit *audit, const struct puzzle_audit *part,
                                  enum fault fault);

/* The checks that the largest group of PART leaves a gap in. */
size_t audit_gaps(const struct puzzle_audit *part);

/* The worst status of any check. */
enum audit_status audit_verdict(const struct audit *audit);

void audit_free(struct audit *audit);
