/* An audit of a batch: what is wrong with its cases, and what they fail to check. */
#pragma once

#include "batch/batch.h"
#include "batch/common_rules.h"
#include "batch/distinct.h"
#include "batch/findings.h"
#include "batch/rivals.h"
#include "solvers/coverage.h"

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
