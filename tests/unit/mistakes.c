/*
 * What each known mistake prints, on cases small enough to check with a pencil. No expected output
 * here comes from the solvers: the working is beside it.
 */
#include "unit.h"

#include "solvers/solver.h"

/* The 0 is an 8. The scratches are 6, 7 and 9, and the middle column, 8 + 9 + 2 = 19, pays 36. */
#define TICKET "3 0 7\n1 9 4\n6 2 5\n3 1\n1 3\n2 2\n5\n"

/* {1} {2,7} {0,3,8} {3,5}: twelve readings, which add up to 17888. */
#define DISPLAY EXAMPLE_GLYPHS EXAMPLE_DISPLAY

/* Faultless digits. An 8 reads as {0,3,8}, and a 1 only as itself, so ONES add up to 11...1. */
#define EIGHTY_EIGHT EXAMPLE_GLYPHS "111111\n111111\n111111\n"
#define EIGHTY_ONE EXAMPLE_GLYPHS "111001\n111001\n111001\n"
#define ONES(row) EXAMPLE_GLYPHS row "\n" row "\n" row "\n"
#define ONE "001"
#define FIVE ONE ONE ONE ONE ONE
#define TEN FIVE FIVE

static const struct worked_example {
    const char *mistake; /* its name, or its hint if it has none */
    unsigned variant;
    const char *input;
    const char *output;
} examples[] = {
    {"zero-read-as-0", 1, TICKET, "6\n7\n9\n252\n"}, /* 0 + 9 + 2 = 11 */
    {"zero-read-as-0", 0, TICKET, "6\n7\n9\n36\n"},  /* it goes wrong only in another cell */
    {"scratches-in-grid-order", 0, TICKET, "7\n9\n6\n36\n"},
    {"the row and the column of each scratch were swapped", 0, TICKET, "7\n6\n9\n36\n"},
    {"position-printed", 0, TICKET, "6\n2\n4\n36\n"},
    {"position-printed", 1, TICKET, "7\n3\n5\n36\n"},
    {"position-printed", 2, TICKET, "3 1\n1 3\n2 2\n36\n"},
    {"row-for-column", 1, TICKET, "6\n7\n9\n54\n"},         /* 1 + 9 + 4 = 14 */
    {"only-scratched-summed", 0, TICKET, "6\n7\n9\n144\n"}, /* 6 + 7 + 9 = 22 */
    {"only-scratched-summed", 1, TICKET, "6\n7\n9\n360\n"}, /* on the line, only the 9 */
    {"only-scratched-summed", 2, TICKET, "6\n7\n9\n180\n"}, /* and the 8 that shows: 17 */
    {"payout-left-out", 13, TICKET, "6\n7\n9\n0\n"},        /* 19 is 13 past the first sum */
    {"payout-left-out", 19 + 13, TICKET, "6\n7\n9\n"},
    {"payout-left-out", 12, TICKET, "6\n7\n9\n36\n"},
    {"column-off-by-three", 1, TICKET, "6\n7\n9\n252\n"}, /* a row down: 9 + 2 = 11 */
    {"column-off-by-three", 4, TICKET, "6\n7\n9\n0\n"},
    {"zero-filled-wrongly", 9 + 0, TICKET, "6\n7\n9\n108\n"}, /* 1 + 9 + 2 = 12 */
    {"zero-filled-wrongly", 9 + 8, TICKET, "6\n7\n9\n306\n"}, /* 9 + 9 + 2 = 20 */
    {"payout-mistyped", 13, TICKET, "6\n7\n9\n46\n"},
    {"payout-mistyped", 11 * 19 + 13, TICKET, "6\n7\n9\n39\n"},
    {"payout-mistyped", 117 * 19 + 13, TICKET, "6\n7\n9\n63\n"},
    {"payout-mistyped", 130 * 19 + 13, TICKET, "6\n7\n9\n3\n"},
    {"payout-mistyped", 131 * 19 + 13, TICKET, "6\n7\n9\n360\n"},
    {"payouts-shifted", 13, TICKET, "6\n7\n9\n306\n"}, /* what 20 pays */
    {"payouts-shifted", 14, TICKET, "6\n7\n9\n36\n"},

    /* 11,111,111,111 - 2 * 2^32, and with a sign 2^32 less; the others likewise. */
    {"wraps-at-32-bits", 0, ONES(TEN ONE), "2521176519\n"},
    {"wraps-at-32-bits", 1, ONES(TEN ONE), "-1773790777\n"},
    {"wraps-at-64-bits", 0, ONES(TEN TEN ONE), "430646668853801415\n"},
    {"wraps-at-64-bits", 1, ONES(TEN TEN), "-7335632962598440505\n"},
    {"wraps-at-128-bits", 0, ONES(TEN TEN TEN TEN ONE),
     "222075369641080280283123673294528344519\n"},
    {"wraps-at-128-bits", 1, ONES(TEN TEN TEN TEN ONE),
     "-118206997279858183180250934137239866937\n"},
    /* Between 2^53 and 2^54, only the even numbers are doubles. */
    {"rounds-to-double", 0, ONES(TEN FIVE ONE ONE), "11111111111111110\n"},
    {"rounds-to-double", 1, ONES(TEN FIVE ONE ONE), "11111111111111112\n"},
    {"unchanged-left-out", 0, EIGHTY_EIGHT, "66\n"}, /* 00 + 03 + 30 + 33 */
    {"unchanged-left-out", 0, EIGHTY_ONE, "Invalid\n"},
    {"no-place-value", 0, DISPLAY, "29\n"},            /* 1 + 9 + 11 + 8 */
    {"no-place-value", 1, DISPLAY, "158\n"},           /* 12 * 1 + 6 * 9 + 4 * 11 + 6 * 8 */
    {"no-multiplicity", 0, DISPLAY, "2018\n"},         /* 1000 + 900 + 110 + 8 */
    {"leading-zero-left-out", 0, EIGHTY_ONE, "112\n"}, /* 31 + 81, without 01 */
};

/* Checks one example, and returns whether what it prints is wrong. */
static bool follow(const struct worked_example *example, const struct solver *solver,
                   const struct mistake *mistake)
{
    const struct dir_settings book = rules_with(NULL, NULL);
    struct puzzle *puzzle = read_puzzle(example->input, &book);
    struct buf right = {0};
    struct buf printed = {0};
    assert_ptr_equal(puzzle->solver, solver);
    assert_in_range(example->variant, 0, mistake->variants - 1);
    solver->solve(puzzle, &right);
    if (!mistake->output(puzzle, example->variant, &printed))
        solver->solve(puzzle, &printed);
    if (strcmp(buf_string(&printed), example->output) != 0)
        fail_msg("%s, variant %u, prints %s", example->mistake, example->variant, printed.data);
    const bool wrong = strcmp(buf_string(&right), example->output) != 0;
    buf_free(&printed);
    buf_free(&right);
    free(puzzle);
    return wrong;
}

static size_t follow_examples_of(const struct solver *solver, const struct mistake *mistake)
{
    size_t followed = 0;
    bool some_wrong = false;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        if (strcmp(examples[i].mistake, mistake->name ? mistake->name : mistake->hint) == 0) {
            some_wrong |= follow(&examples[i], solver, mistake);
            followed++;
        }
    }
    if (!some_wrong)
        fail_msg("%s needs a worked example with a wrong output", mistake->hint);
    return followed;
}

TEST(every_mistake_in_the_registry_prints_its_worked_examples)
{
    size_t followed = 0;
    for (size_t i = 0; solvers[i]; i++)
        for (const struct mistake *mistake = solvers[i]->mistakes; mistake->hint; mistake++)
            followed += follow_examples_of(solvers[i], mistake);
    assert_int_equal(followed, COUNT_OF(examples));
}

RUN_TESTS(cmocka_unit_test(every_mistake_in_the_registry_prints_its_worked_examples))
