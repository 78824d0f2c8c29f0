#include "solvers/coverage.h"

#include <stdlib.h>

struct coverage *coverage_new(const struct solver *solver)
{
    struct coverage *coverage = xcalloc(1, sizeof *coverage);
    coverage->solver = solver;
    checks_list(solver, &coverage->checks);
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const unsigned forms = coverage->checks.items[i].forms;
        coverage->tallies[i] = (struct tally){.missing = forms, .states = xcalloc(forms, 1)};
    }
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    if (!coverage)
        return;
    for (size_t i = 0; i < coverage->checks.count; i++)
        free(coverage->tallies[i].states);
    buf_free(&coverage->answer);
    buf_free(&coverage->scratch);
    free(coverage);
}

struct specimen coverage_specimen(struct coverage *coverage, const struct puzzle *puzzle)
{
    buf_clear(&coverage->answer);
    coverage->solver->solve(puzzle, &coverage->answer);
    return (struct specimen){puzzle, buf_span(&coverage->answer), &coverage->scratch};
}

/* Only the missing forms are tried, so a large suite soon costs next to nothing. */
static void count_case(struct tally *tally, const struct check *check, struct specimen specimen)
{
    tally->cases++;
    const unsigned forms = tally->missing > 0 ? check_forms_for(check, specimen.puzzle) : 0;
    for (unsigned form = 0; form < forms; form++) {
        if (tally->states[form] == FORM_MISSING && check_is_shown(check, form, specimen)) {
            tally->states[form] = FORM_SHOWN;
            tally->missing--;
        }
    }
}

void coverage_add_shown(struct coverage *coverage, const struct puzzle *puzzle, struct span answer,
                        const struct check_set *shown)
{
    const struct specimen specimen = {puzzle, answer, &coverage->scratch};
    for (size_t i = 0; i < coverage->checks.count; i++)
        if (check_set_has(shown, i))
            count_case(&coverage->tallies[i], &coverage->checks.items[i], specimen);
}

void coverage_add(struct coverage *coverage, const struct puzzle *puzzle)
{
    const struct specimen specimen = coverage_specimen(coverage, puzzle);
    const struct check_set shown = checks_shown(&coverage->checks, specimen);
    coverage_add_shown(coverage, puzzle, specimen.answer, &shown);
}

static struct coverage *default_suite(const struct solver *solver, const struct rules *rules)
{
    struct coverage *coverage = coverage_new(solver);
    for (size_t i = 0; i < solver->suite_size; i++) {
        struct puzzle *puzzle = solver->generate(rules, DEFAULT_SEED, i);
        coverage_add(coverage, puzzle);
        free(puzzle);
    }
    return coverage;
}

static void excuse(struct tally *tally, const struct tally *measure, unsigned forms)
{
    for (unsigned form = 0; form < forms; form++) {
        if (tally->states[form] == FORM_MISSING && measure->states[form] == FORM_MISSING) {
            tally->states[form] = FORM_EXCUSED;
            tally->missing--;
            tally->excused++;
        }
    }
}

void coverage_excuse(struct coverage *coverage, const struct rules *rules)
{
    if (coverage_gaps(coverage) == 0)
        return;
    struct coverage *measure = default_suite(coverage->solver, rules);
    for (size_t i = 0; i < coverage->checks.count; i++)
        excuse(&coverage->tallies[i], &measure->tallies[i], coverage->checks.items[i].forms);
    coverage_free(measure);
}

size_t coverage_gaps(const struct coverage *coverage)
{
    size_t gaps = 0;
    for (size_t i = 0; i < coverage->checks.count; i++)
        gaps += coverage->tallies[i].missing > 0;
    return gaps;
}
