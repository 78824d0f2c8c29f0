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
struct solved_case {
    const struct puzzle *puzzle;
    struct span answer;
    struct buf *scratch;
};

bool check_is_shown(const struct check *check, unsigned form, struct solved_case specimen);

/* One bit for each check. */
struct check_set {
    uint64_t bits[MAX_CHECKS / 64];
};

/* The checks of which SPECIMEN shows some form. */
struct check_set checks_shown(const struct checks *checks, struct solved_case specimen);

static inline bool check_set_has(const struct check_set *set, size_t check)
{
    return set->bits[check / 64] >> check % 64 & 1;
}

void check_add_name(const struct check *check, struct buf *out);

/*
 * What some cases cover, and the gaps that they leave.
 *
 * A table can rule things out: if every sum pays the same, no case can tell one line from another.
 * So the measure is the suite that `generate` writes by default under the same rules. A form of a
 * check is a gap if that suite shows it and the cases do not; if neither does, it is excused.
 */

enum { DEFAULT_SEED = 1 };

enum form_state { FORM_MISSING, FORM_SHOWN, FORM_IMPOSSIBLE };

struct tally {
    size_t cases;     /* that show some form of the check */
    unsigned missing; /* forms */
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

/* Solves PUZZLE. The result lasts until COVERAGE is asked for another. */
struct solved_case coverage_solve(struct coverage *coverage, const struct puzzle *puzzle);

/* Counts a case that is within the statement. */
void coverage_add(struct coverage *coverage, const struct puzzle *puzzle);

/* The same in little time, given checks_shown for it, which another thread may have worked out. */
void coverage_add_shown(struct coverage *coverage, const struct puzzle *puzzle, struct span answer,
                        const struct check_set *shown);

/* Excuses what RULES put out of reach. Only then does a missing form mean a gap. */
void coverage_rule_out(struct coverage *coverage, const struct rules *rules);

/* The number of checks with a missing form. */
size_t coverage_gaps(const struct coverage *coverage);

/* The gaps in a coverage, in words. */

/* Adds what is missing for a CHECK that has a gap: "no case has direction 8". */
void gap_describe(const struct coverage *coverage, size_t check, struct buf *out);

/*
 * Lists all the gaps for a person. Those of one feature share a sentence, "no case has sum 6 or
 * 24", and those that follow from a broader one are left out.
 */
struct strings gaps_describe(const struct coverage *coverage);
