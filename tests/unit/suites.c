/* The generated suites: they catch every wrong solver, and cover what the manual says they do. */
#include "unit.h"

#include "solvers/lottery/lottery.h"
#include "solvers/lottery/ticket.h"
#include "solvers/toggle/readings.h"
#include "solvers/toggle/toggle.h"

#include <inttypes.h>

enum { MOST_CASES = 40, ALL_NINE = 0x1FF };

struct suite {
    const struct solver *solver;
    uint64_t seed;
    size_t count;
    struct puzzle *puzzles[MOST_CASES];
    struct buf answers[MOST_CASES];
};

/* Each case is written out and read back under --strict, as `grade` would. */
static void make_suite(struct suite *suite, struct rulebook rules)
{
    struct buf scratch = {0};
    rules = made_strict(rules);
    suite->count = suite->solver->suite_size;
    assert_in_range(suite->count, 1, MOST_CASES);
    for (size_t i = 0; i < suite->count; i++) {
        struct puzzle *made =
            suite->solver->generate(rules_for(&rules, suite->solver), suite->seed, i);
        struct buf text = {0};
        struct reading reading;
        suite->solver->print(made, FORM_AS_SOLVED, &text);
        case_read(buf_span(&text), &rules, &scratch, &reading);
        if (!reading.puzzle)
            fail_msg("seed %" PRIu64 ", case %zu: %s", suite->seed, i + 1, reading.diag.text);
        suite->puzzles[i] = reading.puzzle;
        suite->solver->solve(reading.puzzle, &suite->answers[i]);
        buf_free(&text);
        free(made);
    }
    buf_free(&scratch);
}

/* SUITE_SEEDS in the environment asks for a longer search. */
static void for_each_seed(const struct solver *solver, struct rulebook rules,
                          void (*check)(const struct suite *suite))
{
    const char *wanted = getenv("SUITE_SEEDS");
    const uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 25;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        struct suite suite = {.solver = solver, .seed = seed};
        make_suite(&suite, rules);
        check(&suite);
        for (size_t i = 0; i < suite.count; i++) {
            free(suite.puzzles[i]);
            buf_free(&suite.answers[i]);
        }
    }
}

static bool catches(const struct suite *suite, const struct mistake *mistake, unsigned variant)
{
    struct buf output = {0};
    bool caught = false;
    for (size_t i = 0; !caught && i < suite->count; i++) {
        buf_clear(&output);
        caught = mistake->output(suite->puzzles[i], variant, &output) &&
                 !span_equal(buf_span(&output), buf_span(&suite->answers[i]));
    }
    buf_free(&output);
    return caught;
}

static void check_mutants(const struct suite *suite)
{
    for (const struct mistake *mistake = suite->solver->mistakes; mistake->hint; mistake++)
        for (unsigned variant = 0; variant < mistake->variants; variant++)
            if (!catches(suite, mistake, variant))
                fail_msg("seed %" PRIu64 " misses variant %u of: %s", suite->seed, variant,
                         mistake->hint);
}

static uint64_t pays_along(const struct ticket *ticket, unsigned direction)
{
    return payouts_for_sum(&ticket->payouts, ticket_sum(ticket, line_cells(direction)));
}

static void check_lottery_cover(const struct suite *suite)
{
    unsigned sums = 0;
    unsigned directions = 0;
    unsigned zero_cells = 0;
    unsigned zero_digits = 0;
    for (size_t i = 0; i < suite->count; i++) {
        const struct ticket *ticket = as_ticket(suite->puzzles[i]);
        unsigned alike = 0;
        for (unsigned other = 0; other < DIRECTIONS; other++)
            alike += pays_along(ticket, other) == pays_along(ticket, ticket->direction);
        sums |= 1U << (ticket_line_sum(ticket) - PAYOUT_MIN_SUM);
        directions |= (unsigned)(alike == 1) << ticket->direction;
        struct ticket unfilled = *ticket;
        unfilled.digits[ticket->shown] = 0;
        if (pays_along(&unfilled, ticket->direction) != pays_along(ticket, ticket->direction)) {
            zero_cells |= 1U << ticket->shown;
            zero_digits |= 1U << (ticket->digits[ticket->shown] - 1);
        }
    }
    assert_int_equal(sums, (1U << PAYOUT_SUMS) - 1);
    assert_int_equal(directions, 0xFF);
    assert_int_equal(zero_cells, ALL_NINE);
    assert_int_equal(zero_digits, ALL_NINE);
}

/* What a toggle suite has in it. Lights count only where they change a sum. */
struct cover {
    uint64_t switched[2]; /* off, on */
    uint64_t lengths;
    unsigned unreadable_at; /* a bit each for first, middle and last */
    size_t glyph_changes;
    bool faultless;
    bool two_away;
    bool leading_zero;
};

static void note_position(const struct display *display, size_t i, bool readable,
                          struct cover *cover)
{
    const struct glyph *cell = &display->cells[i];
    if (display->candidates[i] == 0 && display->length > 2) {
        cover->unreadable_at |= i == 0 ? 1U : i + 1 < display->length ? 2U : 4U;
        cover->two_away |= candidates_for(&display->glyphs, cell, 2) != 0;
    }
    for (unsigned digit = 0; readable && digit < DIGITS; digit++) {
        const uint64_t difference = cell->bits[0] ^ display->glyphs.digits[digit].bits[0];
        cover->faultless |= difference == 0;
        if (__builtin_popcountll(difference) == 1)
            cover->switched[!(cell->bits[0] & difference)] |= difference;
    }
}

static void check_toggle_cover(const struct suite *suite)
{
    struct cover cover = {0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct display *display = as_display(suite->puzzles[i]);
        const struct display *first = as_display(suite->puzzles[0]);
        const bool readable = is_digit(suite->answers[i].data[0]);
        for (size_t position = 0; position < display->length; position++)
            note_position(display, position, readable, &cover);
        cover.lengths |= UINT64_C(1) << display->length;
        cover.leading_zero |= readable && display->length > 1 && display->candidates[0] & 1;
        cover.glyph_changes += !glyph_equal(&display->glyphs.digits[1], &first->glyphs.digits[1]);
    }
    assert_int_equal(cover.switched[0], ALL_NINE);
    assert_int_equal(cover.switched[1], ALL_NINE);
    assert_int_equal(cover.unreadable_at, 7);
    assert_true(cover.lengths >> 1 & 1 && cover.lengths >> 50 == 1);
    assert_true(cover.faultless && cover.two_away && cover.leading_zero && cover.glyph_changes > 3);

    /* Every number below 10^50 is a reading: 10^50 (10^50 - 1) / 2. */
    struct buf largest = {0};
    buf_add_char(&largest, '4');
    buf_repeat(&largest, "9", 49);
    buf_add_char(&largest, '5');
    buf_repeat(&largest, "0", 49);
    buf_add_char(&largest, '\n');
    assert_buf_equal(&largest, suite->answers[suite->count - 1].data);
}

TEST(lottery_suites_catch_every_mutant)
{
    for_each_seed(&lottery_solver, rules_with(NULL, NULL), check_mutants);
    for_each_seed(&lottery_solver, rules_with("ladder", NULL), check_mutants);
}

TEST(lottery_suites_cover_every_sum_direction_and_zero)
{
    for_each_seed(&lottery_solver, rules_with(NULL, NULL), check_lottery_cover);
    for_each_seed(&lottery_solver, rules_with("bullseye", NULL), check_lottery_cover);
}

TEST(toggle_suites_catch_every_mutant)
{
    static const char *const tables[] = {NULL, "codevita-2", "seven-segment", "pixel-3x5"};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for_each_seed(&toggle_solver, rules_with(NULL, tables[i]), check_mutants);
    struct rulebook two_toggles = rules_with(NULL, NULL);
    rules_in(&two_toggles, &toggle_solver)->option = 2;
    for_each_seed(&toggle_solver, two_toggles, check_mutants);
}

TEST(toggle_suites_cover_every_light_place_and_length)
{
    for_each_seed(&toggle_solver, rules_with(NULL, NULL), check_toggle_cover);
}

RUN_TESTS(cmocka_unit_test(lottery_suites_catch_every_mutant),
          cmocka_unit_test(lottery_suites_cover_every_sum_direction_and_zero),
          cmocka_unit_test(toggle_suites_catch_every_mutant),
          cmocka_unit_test(toggle_suites_cover_every_light_place_and_length))
