/*
 * What a suite of cases covers, and the gaps that it leaves.
 *
 * There is a check for each item of a solver's features, such as `direction-8`, and one for each of
 * its mistakes, such as `wraps-at-64-bits`. A check has one or more variants, called forms:
 * wrapping with a sign is one, and wrapping without is another. A case shows a form of a mistake if
 * a program with that mistake would fail it.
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
struct solved_case {
    const struct puzzle *puzzle;
    struct span answer;
    struct buf *scratch;
};

bool check_is_shown(const struct check *check, unsigned form, struct solved_case solved);

/* One bit for each check. */
struct check_set {
    uint64_t bits[MAX_CHECKS / 64];
};

/* Returns the checks of which SOLVED shows at least one form. */
struct check_set checks_shown(const struct checks *checks, struct solved_case solved);

static inline bool check_set_has(const struct check_set *set, size_t check)
{
    return set->bits[check / 64] >> check % 64 & 1;
}

void check_add_name(const struct check *check, struct buf *out);

/*
 * Some forms can be impossible: if every sum pays the same, no case can tell one line from another.
 * So the reference is the suite that `generate` writes by default under the same rules. A form is a
 * gap only if that suite shows it and the cases do not.
 */

enum { DEFAULT_SEED = 1 };

enum form_state { FORM_MISSING, FORM_SHOWN, FORM_IMPOSSIBLE };

struct tally {
    size_t cases;     /* how many show some form of the check */
    unsigned missing; /* these two count forms */
    unsigned impossible;
    uint8_t *states; /* an enum form_state for each form */
};

struct coverage {
    const struct solver *solver;
    struct checks checks;
    struct tally tallies[MAX_CHECKS];
    struct buf answer; /* these two are working space */
    struct buf scratch;
};

struct coverage *coverage_new(const struct solver *solver);
void coverage_free(struct coverage *coverage);

/* Solves PUZZLE. The result is valid until the next call with the same COVERAGE. */
struct solved_case coverage_solve(struct coverage *coverage, const struct puzzle *puzzle);

/* Counts a case that is within the statement. */
void coverage_add(struct coverage *coverage, const struct puzzle *puzzle);

/* A faster coverage_add, given the result of checks_shown, which another thread can work out. */
void coverage_add_shown(struct coverage *coverage, const struct puzzle *puzzle, struct span answer,
                        const struct check_set *shown);

/* Marks the forms that are impossible under RULES. After this, every missing form is a gap. */
void coverage_rule_out(struct coverage *coverage, const struct rules *rules);

/* Adds the phrase of FEATURE for one ITEM: "has direction 8". */
void feature_describe(const struct feature *feature, unsigned item, struct buf *out);

/* The number of checks with a missing form. */
size_t coverage_gaps(const struct coverage *coverage);

/* Adds what is missing for a CHECK that has a gap: "no case has direction 8". */
void gap_describe(const struct coverage *coverage, size_t check, struct buf *out);

/*
 * Describes all the gaps. Those of one feature share a sentence, such as "no case has sum 6 or 24",
 * and those that follow from a broader gap are left out.
 */
struct strings gaps_describe(const struct coverage *coverage);
