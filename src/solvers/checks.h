/*
 * What a suite is checked for: a check for each item of a solver's features, such as
 * `direction-8`, and one for each of its mistakes, such as `wraps-at-64-bits`.
 *
 * A check has one form or several. Those of a mistake are its variants: to wrap with a sign is
 * one, and to wrap without is another. A case shows a form of a mistake if it catches it.
 */
#pragma once

#include "solvers/solver.h"

enum { MAX_CHECKS = 128 };

struct check {
    const struct feature *feature; /* one of these two is NULL */
    const struct mistake *mistake;
    unsigned first; /* the item or the variant that is its first form */
    unsigned forms;
};

struct checks {
    size_t count;
    struct check items[MAX_CHECKS];
};

/* Lists the checks of SOLVER: the features in their order, and then the mistakes. */
void checks_list(const struct solver *solver, struct checks *checks);

/* A case that is within the statement, with its right answer and some working space. */
struct specimen {
    const struct puzzle *puzzle;
    struct span answer;
    struct buf *scratch;
};

/* PUZZLE can show no form but the first so many. */
unsigned check_forms_for(const struct check *check, const struct puzzle *puzzle);

bool check_is_shown(const struct check *check, unsigned form, struct specimen specimen);

/* One bit for each check. */
struct check_set {
    uint64_t bits[MAX_CHECKS / 64];
};

/* The checks of which SPECIMEN shows some form. */
struct check_set checks_shown(const struct checks *checks, struct specimen specimen);

static inline bool check_set_has(const struct check_set *set, size_t check)
{
    return set->bits[check / 64] >> check % 64 & 1;
}

/* Adds what ITEM of FEATURE is called: "8", or "centre". */
void feature_add_label(const struct feature *feature, unsigned item, struct buf *out);

void check_add_name(const struct check *check, struct buf *out);
