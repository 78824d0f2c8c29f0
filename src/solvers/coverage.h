/*
 * What some cases cover, and the gaps that they leave.
 *
 * A table can rule things out: if every sum pays the same, no case can tell one line from another.
 * So the measure is the suite that `generate` writes by default under the same rules. A form of a
 * check is a gap if that suite shows it and the cases do not; if neither does, it is excused.
 */
#pragma once

#include "solvers/checks.h"

enum { DEFAULT_SEED = 1 };

enum form_state { FORM_MISSING, FORM_SHOWN, FORM_EXCUSED };

struct tally {
    size_t cases;     /* that show some form of the check */
    unsigned missing; /* forms */
    unsigned excused;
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
struct specimen coverage_specimen(struct coverage *coverage, const struct puzzle *puzzle);

/* Counts a case that is within the statement. */
void coverage_add(struct coverage *coverage, const struct puzzle *puzzle);

/* The same in little time, given checks_shown for it, which another thread may have worked out. */
void coverage_add_shown(struct coverage *coverage, const struct puzzle *puzzle, struct span answer,
                        const struct check_set *shown);

/* Excuses what RULES put out of reach. Only then does a missing form mean a gap. */
void coverage_excuse(struct coverage *coverage, const struct rules *rules);

/* The number of checks with a missing form. */
size_t coverage_gaps(const struct coverage *coverage);
