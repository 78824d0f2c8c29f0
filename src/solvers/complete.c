/*
 * This is the greedy algorithm for set cover. The candidates are a few generated suites and many
 * random cases. They include the default suite, so every gap can be filled. Each round picks the
 * candidate that fills the most gaps, giving more weight to a gap that few candidates fill. A last
 * pass drops any case that later picks have made unnecessary.
 */
#include "solvers/complete.h"

#include <assert.h>
#include <stdlib.h>

enum { SUITES = 4, RANDOM_CASES = 3000 };

/* A missing form of a check. */
struct gap {
    size_t check;
    unsigned form;
    unsigned candidates; /* how many fill it */
    unsigned chosen;     /* how many of those are chosen */
};

struct candidate_case {
    struct puzzle *puzzle;
    unsigned *gaps; /* the indexes of those that it fills, in order */
    size_t gap_count;
    bool chosen;
};

struct set_cover {
    struct coverage *coverage;
    struct gap *gaps;
    size_t gap_count;
    struct candidate_case *candidates;
    size_t count;
};

static void list_gaps(struct set_cover *cover)
{
    const struct coverage *coverage = cover->coverage;
    for (size_t check = 0; check < coverage->checks.count; check++) {
        for (unsigned form = 0; form < coverage->checks.items[check].forms; form++) {
            if (coverage->tallies[check].states[form] == FORM_MISSING) {
                cover->gaps = array_grow(cover->gaps, cover->gap_count, sizeof *cover->gaps);
                cover->gaps[cover->gap_count++] = (struct gap){.check = check, .form = form};
            }
        }
    }
}

static void add_candidate(struct set_cover *cover, struct puzzle *puzzle)
{
    const struct solved_case solved = coverage_solve(cover->coverage, puzzle);
    struct candidate_case new = {.puzzle = puzzle};
    for (unsigned i = 0; i < cover->gap_count; i++) {
        struct gap *gap = &cover->gaps[i];
        if (check_is_shown(&cover->coverage->checks.items[gap->check], gap->form, solved)) {
            new.gaps = array_grow(new.gaps, new.gap_count, sizeof *new.gaps);
            new.gaps[new.gap_count++] = i;
            gap->candidates++;
        }
    }
    cover->candidates = array_grow(cover->candidates, cover->count, sizeof new);
    cover->candidates[cover->count++] = new;
}

static void list_candidates(struct set_cover *cover, const struct rules *rules)
{
    const struct solver *solver = cover->coverage->solver;
    for (uint64_t seed = DEFAULT_SEED; seed < DEFAULT_SEED + SUITES; seed++)
        for (size_t i = 0; i < solver->suite_size; i++)
            add_candidate(cover, solver->generate(rules, seed, i));
    for (size_t i = 0; i < RANDOM_CASES; i++)
        add_candidate(cover, solver->generate(rules, DEFAULT_SEED, solver->suite_size + i));
}

/* The variants of a check share its weight. Integers make the choice the same on every machine. */
static uint64_t worth(const struct set_cover *cover, const struct candidate_case *candidate)
{
    uint64_t total = 0;
    for (size_t i = 0; i < candidate->gap_count; i++) {
        const struct gap *gap = &cover->gaps[candidate->gaps[i]];
        const uint64_t siblings = cover->coverage->tallies[gap->check].missing;
        if (gap->chosen == 0)
            total += (UINT64_C(1) << 48) / (gap->candidates * siblings);
    }
    return total;
}

static struct candidate_case *best_candidate(const struct set_cover *cover)
{
    struct candidate_case *best = NULL;
    uint64_t most = 0;
    for (size_t i = 0; i < cover->count; i++) {
        const uint64_t total = worth(cover, &cover->candidates[i]);
        if (total > most) {
            most = total;
            best = &cover->candidates[i];
        }
    }
    return best;
}

static void set_chosen(struct set_cover *cover, struct candidate_case *candidate, bool chosen)
{
    assert(candidate->chosen != chosen);
    candidate->chosen = chosen;
    for (size_t i = 0; i < candidate->gap_count; i++) {
        struct gap *gap = &cover->gaps[candidate->gaps[i]];
        gap->chosen = chosen ? gap->chosen + 1 : gap->chosen - 1;
    }
}

/* Adds the names of the checks that would have a gap again without CANDIDATE. */
static void name_own_gaps(const struct set_cover *cover, const struct candidate_case *candidate,
                          struct buf *out)
{
    size_t last = MAX_CHECKS;
    for (size_t i = 0; i < candidate->gap_count; i++) {
        const struct gap *gap = &cover->gaps[candidate->gaps[i]];
        if (gap->chosen == 1 && gap->check != last) {
            buf_add_string(out, out->len > 0 ? ", " : "");
            check_add_name(&cover->coverage->checks.items[gap->check], out);
            last = gap->check;
        }
    }
}

static void take_if_needed(struct set_cover *cover, struct candidate_case *candidate,
                           case_taker *take, void *context)
{
    struct buf fills = {0};
    name_own_gaps(cover, candidate, &fills);
    if (fills.len > 0) {
        coverage_add(cover->coverage, candidate->puzzle);
        take(candidate->puzzle, fills.data, context);
    } else {
        set_chosen(cover, candidate, false);
    }
    buf_free(&fills);
}

void coverage_complete(struct coverage *coverage, const struct rules *rules, case_taker *take,
                       void *context)
{
    struct set_cover cover = {.coverage = coverage};
    coverage_rule_out(coverage, rules);
    list_gaps(&cover);
    if (cover.gap_count > 0)
        list_candidates(&cover, rules);
    for (struct candidate_case *best; (best = best_candidate(&cover));)
        set_chosen(&cover, best, true);
    for (size_t i = 0; cover.candidates && i < cover.count; i++) {
        if (cover.candidates[i].chosen)
            take_if_needed(&cover, &cover.candidates[i], take, context);
        free(cover.candidates[i].puzzle);
        free(cover.candidates[i].gaps);
    }
    assert(coverage_gaps(coverage) == 0);
    free(cover.candidates);
    free(cover.gaps);
}
