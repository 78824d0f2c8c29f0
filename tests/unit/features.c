/* Which features a case shows, and how gaps are put into words. Worked out from the statements. */
#include "unit.h"

#include "solvers/coverage.h"

/* The coverage of some cases, up to a NULL, under the default rules. */
static struct coverage *cover(const char *const cases[])
{
    const struct dir_settings book = rules_with(NULL, NULL);
    struct coverage *coverage = NULL;
    for (size_t i = 0; cases[i]; i++) {
        struct puzzle *puzzle = read_puzzle(cases[i], &book);
        coverage = coverage ? coverage : coverage_new(puzzle->solver);
        coverage_add(coverage, puzzle);
        free(puzzle);
    }
    assert_non_null(coverage);
    coverage_rule_out(coverage, rules_for(&book, coverage->solver));
    return coverage;
}

static void shows(const char *text, const char *features)
{
    struct coverage *coverage = cover((const char *[]){text, NULL});
    struct buf names = {0};
    for (size_t i = 0; i < coverage->checks.count; i++) {
        if (coverage->checks.items[i].feature && coverage->tallies[i].cases > 0) {
            buf_add_string(&names, names.len > 0 ? " " : "");
            check_add_name(&coverage->checks.items[i], &names);
        }
    }
    assert_buf_equal(&names, features);
    coverage_free(coverage);
}

static void lacks(const char *const cases[], const char *sentence, bool said)
{
    struct coverage *coverage = cover(cases);
    struct strings sentences = gaps_describe(coverage);
    bool found = false;
    for (size_t i = 0; i < sentences.count; i++)
        found |= strncmp(sentences.items[i], sentence, strlen(sentence)) == 0;
    if (found != said)
        fail_msg("%s: %s", said ? "not said" : "said", sentence);
    strings_free(&sentences);
    coverage_free(coverage);
}

#define GRID "1 2 3\n4 5 6\n7 8 0\n"

TEST(what_a_ticket_shows)
{
    /* Three other lines add up to 15 as well. */
    shows(EXAMPLE_TICKET,
          "sum-15 direction-7 zero-on-line zero-at-bottom-right zero-for-9 scratch-order-abc");
    shows(GRID "3 1 1 1 2 2  1", "sum-6 direction-1 only-direction-1 scratch-order-cab");
    /* The 0 is a 2, but 17 pays what 15 does. So does the middle row, 1 + 5 + 9. */
    shows("7 0 8  1 5 9  3 4 6  2 1 1 1 3 3  1",
          "sum-17 direction-1 zero-on-line scratch-order-bac");
}

TEST(what_a_display_shows)
{
    shows(EXAMPLE_GLYPHS "001\n001\n001\n", "digit-faultless length-1");
    /* A 1 with its top light out, and then one with a stray light. */
    shows(EXAMPLE_GLYPHS "000\n001\n001\n", "digit-faulty lights-on length-1");
    shows(EXAMPLE_GLYPHS "001\n001\n011\n", "digit-faulty lights-off length-1");
    /* 81, whose 8 is also a 0 or a 3 with a stray light. */
    shows(EXAMPLE_GLYPHS "111001\n111001\n111001\n", "digit-faultless lights-off leading-zero");
    /* A 1 with two lights out, or with all three. */
    shows(EXAMPLE_GLYPHS "000001\n000001\n001001\n", "invalid invalid-at-first barely-invalid");
    shows(EXAMPLE_GLYPHS "001000001\n001000001\n001000001\n", "invalid invalid-at-middle");
    shows(EXAMPLE_GLYPHS "001000\n001000\n001000\n", "invalid invalid-at-last");
    shows(EXAMPLE_GLYPHS "000000\n000000\n000000\n", "invalid");
    /* The top left light of the glyph for 0 is out. */
    shows("011001111111101111111111111111\n101001001011111010100001111111\n"
          "111001111111001111111001111001\n001\n001\n001\n",
          "new-glyphs digit-faultless length-1");
}

TEST(gaps_in_words)
{
    const char *const off_line[] = {GRID "1 1 2 2 2 3  1", GRID "1 1 2 2 2 3  4", NULL};
    lacks(off_line, "no case has sum 7 to 11 or 13 to 24", true);
    lacks(off_line, "no case has direction 2, 3 or 5 to 8", true);
    lacks(off_line, "no case has the 0 on the chosen line", true);
    lacks(off_line, "no case has a payout that depends on a 0", false);
    lacks(off_line, "a program that reads the 0 as 0 would pass", true);
    lacks(off_line, "a program that prints a cell's position", true);

    const char *const example[] = {EXAMPLE_TICKET, NULL};
    lacks(example, "no case has direction 7 with a payout that no other line gives", true);
    lacks(example,
          "a program that reads the 0 as 0 could pass, because only some variants of that mistake "
          "are caught",
          true);
    lacks(example,
          "a program that mistypes a payout could pass, because no case catches it for sum 6 to 14 "
          "or 16 to 24",
          true);

    const char *const one[] = {EXAMPLE_GLYPHS "000\n001\n001\n", NULL};
    lacks(one, "no case needs light 1, 2 or 4 to 9 switched on", true);
    lacks(one, "a program that leaves out the unchanged glyph would pass", true);
}

RUN_TESTS(cmocka_unit_test(what_a_ticket_shows), cmocka_unit_test(what_a_display_shows),
          cmocka_unit_test(gaps_in_words))
