/* The generated suites: for every seed, they cover all that their solver lists. */
#include "unit.h"

#include "solvers/complete.h"
#include "solvers/coverage.h"
#include "solvers/lottery/ticket.h"

#include <inttypes.h>

enum { MAX_CASES = 40 };

/* SUITE_SEEDS in the environment asks for a longer search. */
static uint64_t seeds_or(uint64_t usual)
{
    const char *wanted = getenv("SUITE_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}

/* Writes a case out and reads it back under --strict, as `grade` would. */
static struct puzzle *reread(const struct puzzle *made, const struct dir_settings *book)
{
    const struct dir_settings strict = made_strict(*book);
    struct buf text = {0};
    made->solver->print(made, FORM_AS_SOLVED, &text);
    struct puzzle *puzzle = read_puzzle(text.data, &strict);
    assert_true(puzzle_is_within_statement(puzzle));
    buf_free(&text);
    return puzzle;
}

static struct coverage *cover(const struct solver *solver, const struct dir_settings *book,
                              uint64_t seed, size_t count)
{
    struct coverage *coverage = coverage_new(solver);
    for (size_t i = 0; i < count; i++) {
        struct puzzle *made = solver->generate(rules_for(book, solver), seed, i);
        struct puzzle *puzzle = reread(made, book);
        coverage_add(coverage, puzzle);
        free(puzzle);
        free(made);
    }
    return coverage;
}

/* The checks that no case shows in any form, and the mistakes that pass in some. */
static void list_uncovered(const struct coverage *coverage, struct buf *out)
{
    for (size_t i = 0; i < coverage->checks.count; i++) {
        const struct check *check = &coverage->checks.items[i];
        if (check->mistake ? coverage->tallies[i].missing > 0 : coverage->tallies[i].cases == 0) {
            buf_add_string(out, out->len > 0 ? " " : "");
            check_add_name(check, out);
        }
    }
}

/* No seed leaves a gap. Unless it is NULL, IMPOSSIBLE names all that these rules put out of reach.
 */
static void check_seeds(const struct solver *solver, struct dir_settings book, uint64_t seeds,
                        const char *impossible)
{
    assert_in_range(solver->suite_size, 1, MAX_CASES);
    for (uint64_t seed = 0; seed < seeds_or(seeds); seed++) {
        struct coverage *coverage = cover(solver, &book, seed, solver->suite_size);
        struct buf uncovered = {0};
        list_uncovered(coverage, &uncovered);
        assert_buf_equal(&uncovered, impossible ? impossible : buf_string(&uncovered));
        coverage_rule_out(coverage, rules_for(&book, solver));
        if (coverage_gaps(coverage) > 0)
            fail_msg("seed %" PRIu64 ": %s", seed, gaps_describe(coverage).items[0]);
        coverage_free(coverage);
    }
}

TEST(lottery_suites_cover_everything)
{
    check_seeds(&lottery_solver, rules_with(NULL, NULL), 100, "");
    check_seeds(&lottery_solver, rules_with("ladder", NULL), 25, "");
    /* A payout of 0 is not missed, and nor is a shift among the last five, which are all 0. */
    check_seeds(&lottery_solver, rules_with("bullseye", NULL), 5,
                "payout-left-out payouts-shifted");
}

TEST(no_seed_does_worse_than_another_on_a_table_that_pays_alike)
{
    /* Each run of this many sums pays the same. */
    static const unsigned steps[] = {2, 5, PAYOUT_SUMS};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        struct payouts payouts;
        for (unsigned sum = 0; sum < PAYOUT_SUMS; sum++)
            payouts.pays[sum] = 1 + sum / steps[i];
        struct dir_settings book = rules_with(NULL, NULL);
        struct table table = *rules_for(&book, &lottery_solver)->table;
        table.values = &payouts;
        rules_in(&book, &lottery_solver)->table = &table;
        check_seeds(&lottery_solver, book, 3, NULL);
    }
}

static struct dir_settings toggling(const char *glyphs, unsigned toggles)
{
    struct dir_settings book = rules_with(NULL, glyphs);
    rules_in(&book, &toggle_solver)->option = toggles;
    return book;
}

TEST(toggle_suites_cover_all_that_their_glyphs_allow)
{
    check_seeds(&toggle_solver, toggling(NULL, 1), 25, "");
    check_seeds(&toggle_solver, toggling(NULL, 2), 10, "");
    check_seeds(&toggle_solver, toggling("codevita-2", 1), 10, "new-glyphs largest-sum");
    check_seeds(&toggle_solver, toggling("seven-segment", 1), 10, "largest-sum");
    check_seeds(&toggle_solver, toggling("pixel-3x5", 1), 10, "largest-sum");
    check_seeds(&toggle_solver, toggling("pixel-5x7", 1), 5,
                "many-readings largest-sum no-multiplicity");
    check_seeds(&toggle_solver, toggling(NULL, 0), 5,
                "digit-faulty lights-on lights-off leading-zero many-readings largest-sum "
                "no-multiplicity leading-zero-left-out");
}

TEST(the_last_display_has_the_largest_legal_sum)
{
    /* Every number below 10^50 is a reading: 10^50 (10^50 - 1) / 2. */
    struct buf largest = {0};
    buf_add_char(&largest, '4');
    buf_repeat(&largest, "9", 49);
    buf_add_char(&largest, '5');
    buf_repeat(&largest, "0", 49);
    buf_add_char(&largest, '\n');
    const struct dir_settings book = rules_with(NULL, NULL);
    struct puzzle *last =
        toggle_generate(rules_for(&book, &toggle_solver), 1, toggle_solver.suite_size - 1);
    struct buf answer = {0};
    toggle_solver.solve(last, &answer);
    assert_buf_equal(&answer, largest.data);
    buf_free(&largest);
    free(last);
}

TEST(random_cases_keep_to_the_statement)
{
    const struct dir_settings book = rules_with(NULL, NULL);
    for (size_t i = 0; solvers[i]; i++)
        coverage_free(cover(solvers[i], &book, 3, 1000));
}

static void check_shortcuts(const struct checks *checks, struct solved_case solved)
{
    const struct check_set set = checks_shown(checks, solved);
    for (size_t i = 0; i < checks->count; i++) {
        bool shown = false;
        for (unsigned form = 0; !shown && form < checks->items[i].forms; form++)
            shown = check_is_shown(&checks->items[i], form, solved);
        assert_int_equal(check_set_has(&set, i), shown);
    }
}

TEST(the_quick_way_to_find_what_a_case_shows_agrees_with_trying_every_form)
{
    const struct dir_settings book = rules_with(NULL, NULL);
    for (size_t i = 0; solvers[i]; i++) {
        struct coverage *coverage = coverage_new(solvers[i]);
        for (uint64_t index = 0; index < 1000; index++) {
            struct puzzle *puzzle = solvers[i]->generate(rules_for(&book, solvers[i]), 4, index);
            check_shortcuts(&coverage->checks, coverage_solve(coverage, puzzle));
            free(puzzle);
        }
        coverage_free(coverage);
    }
}

static void count_case(const struct puzzle *puzzle, const char *fills, void *count)
{
    assert_true(puzzle_is_within_statement(puzzle) && *fills);
    ++*(size_t *)count;
}

/* The number of tickets that complete the first COUNT of a suite. */
static size_t tickets_to_complete(size_t count)
{
    const struct dir_settings book = rules_with(NULL, NULL);
    struct coverage *coverage = cover(&lottery_solver, &book, 9, count);
    size_t added = 0;
    coverage_complete(coverage, rules_for(&book, &lottery_solver), count_case, &added);
    assert_int_equal(coverage_gaps(coverage), 0);
    coverage_free(coverage);
    return added;
}

TEST(completing_adds_few_cases)
{
    assert_int_equal(tickets_to_complete(lottery_solver.suite_size), 0);
    /* Each sum needs a ticket of its own, so there can be no fewer. */
    assert_int_equal(tickets_to_complete(0), PAYOUT_SUMS);
}

RUN_TESTS(cmocka_unit_test(lottery_suites_cover_everything),
          cmocka_unit_test(no_seed_does_worse_than_another_on_a_table_that_pays_alike),
          cmocka_unit_test(toggle_suites_cover_all_that_their_glyphs_allow),
          cmocka_unit_test(the_last_display_has_the_largest_legal_sum),
          cmocka_unit_test(random_cases_keep_to_the_statement),
          cmocka_unit_test(the_quick_way_to_find_what_a_case_shows_agrees_with_trying_every_form),
          cmocka_unit_test(completing_adds_few_cases))
