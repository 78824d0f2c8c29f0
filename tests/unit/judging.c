/* The parts of the judge that run nothing: names, verdicts and hints. */
#include "unit.h"

#include "judge/class/authors.h"
#include "judge/class/java_names.h"
#include "judge/marking/hints.h"

#include <signal.h>
#include <sys/wait.h>

#define MAIN "public static void main(String[] a) {}"

TEST(java_classes_are_found)
{
    static const char *const rows[][3] = {
        {"public class Ticket {" MAIN "}", "Ticket", "Ticket"},
        {"class Helper {} class Run {" MAIN "}", "Run", "Run"},
        {"public final class Data {} class Run {" MAIN "}", "Data", "Run"},
        {"class Test {" MAIN "} public class Real {" MAIN "}", "Real", "Real"},
        {"// note\npackage edu.x; public class A { class B {} " MAIN "}", "A", "edu.x.A"},
        {"public class A { public static class B {" MAIN "} }", "A", "A$B"},
        {"/* public class No { */ public\nclass Yes { char c = '}'; String s = \"\\\"}\";" MAIN "}",
         "Yes", "Yes"},
        {"public class A { Object o = A.class; int record; " MAIN "}", "A", "A"},
        {"public class A {" MAIN " static class Test {" MAIN "} }", "A", "A"},
        {"class Solver { static void main(int x) {} } class Main {" MAIN "}", "Main", "Main"},
        {"", "Main", "Main"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct java_names names = java_names_find(span_of(rows[i][0]));
        assert_string_equal(names.file, rows[i][1]);
        assert_string_equal(names.main, rows[i][2]);
        java_names_free(&names);
    }
}

TEST(authors_come_from_paths)
{
    static const char *const rows[][2] = {
        {"ana.c", "ana"},         {"ana/toggle.py", "ana"},
        {"Toggle/ana.c", "ana"},  {"lottery/ana/src/Main.java", "ana"},
        {"a.silva.c", "a.silva"}, {"a.silva/lottery.c", "a.silva"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *author = author_below(rows[i][0], false);
        assert_string_equal(author, rows[i][1]);
        free(author);
    }
}

static const struct limits limits = {.cpu_ms = 400, .idle_ms = 2200, .memory_kib = 65536};

static struct testcase ask(const char *text, const char *answer)
{
    const struct rulebook rules = rules_with(NULL, NULL);
    struct buf scratch = {0};
    struct reading reading;
    case_read(span_of(text), &rules, &scratch, &reading);
    buf_free(&scratch);
    assert_non_null(reading.puzzle);
    return (struct testcase){.puzzle = reading.puzzle, .answer = (char *)answer};
}

TEST(verdicts_follow_their_precedence)
{
    static const struct {
        struct outcome outcome;
        const char *output;
        const char *verdict;
    } rows[] = {
        {{.cpu_ms = 401, .memory_kib = 65537, .too_much_output = true, .status = SIGKILL},
         "",
         "TLE"},
        {{.too_idle = true}, "1\n5\n6\n180\n", "TLE"},
        {{.memory_kib = 65537, .too_much_output = true, .status = SIGSEGV}, "", "MLE"},
        {{.too_much_output = true, .status = SIGKILL}, "", "OLE"},
        {{.status = W_EXITCODE(3, 0)}, "1\n5\n6\n180\n", "RE"},
        {{0}, "1\n5\n6\n0180\n", "WA"},
        {{0}, "1\n5\n6\n180\n0\n", "WA"},
        {{0}, "", "WA"},
        {{0}, "1 5 6 180\n", "PE"},
        {{0}, " 1\n5\n6\n180\n", "PE"},
        {{0}, "1\n\n5\n6\n180\n", "PE"},
        {{.cpu_ms = 400, .memory_kib = 65536}, "1 \r\n5\r6\t\n180", "AC"},
        {{0}, "1\n5\n6\n180\n\n \n", "AC"},
    };
    const struct testcase testcase = ask(EXAMPLE_TICKET, "1\n5\n6\n180\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct result result =
            verdict_of_run(&testcase, &rows[i].outcome, &limits, span_of(rows[i].output));
        assert_string_equal(verdict_name(result.verdict), rows[i].verdict);
        result_free(&result);
    }
    free(testcase.puzzle);
}

TEST(wrong_outputs_worked_by_hand_get_their_hints)
{
    /* The left column is 8 + 9 + 4 = 21, the top row 17, and the scratches 2, 8 and 6. */
    static const char ticket[] = "8 3 6\n9 5 0\n4 2 1\n3 2\n1 1\n1 3\n4\n";
    static const char display[] = EXAMPLE_GLYPHS EXAMPLE_DISPLAY;
    static const char *const rows[][4] = {
        {EXAMPLE_TICKET, "1\n5\n6\n180\n", "1 5 6 10000", "hint: the 0 cell was read as 0"},
        {ticket, "2\n8\n6\n1080\n", "8 6 2 1080", "grid order"},
        {ticket, "2\n8\n6\n1080\n", "8 1 3 1080", "position was printed"},
        {ticket, "2\n8\n6\n1080\n", "2 8 6 180", "a row was summed"},
        {ticket, "2\n8\n6\n1080\n", "2 8 6 72", "only the scratched"},
        {ticket, "2\n8\n6\n1080\n", "2 8 6 1030", "mistyped"},
        {ticket, "2\n8\n6\n1080\n", "2 8 6 1008", "mistyped"},
        /* {1} {2,7} {0,3,8} {3,5}: 1 + 9 + 11 + 8, and 1000 + 900 + 110 + 8. */
        {display, "17888\n", "29", "place value"},
        {display, "17888\n", "2018", "multiplicity"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct testcase testcase = ask(rows[i][0], rows[i][1]);
        struct result result =
            verdict_of_run(&testcase, &(struct outcome){0}, &limits, span_of(rows[i][2]));
        hints_add(&(struct testset){testcase.puzzle->solver, &testcase, 1}, &result);
        if (!strstr(buf_string(&result.detail), rows[i][3]))
            fail_msg("wanted '%s' in: %s", rows[i][3], buf_string(&result.detail));
        result_free(&result);
        free(testcase.puzzle);
    }
}

RUN_TESTS(cmocka_unit_test(java_classes_are_found), cmocka_unit_test(authors_come_from_paths),
          cmocka_unit_test(verdicts_follow_their_precedence),
          cmocka_unit_test(wrong_outputs_worked_by_hand_get_their_hints))
