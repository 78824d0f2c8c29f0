/* The parts of the judge that run nothing: Java's names, and verdicts. */
#include "unit.h"

#include "judge/languages/java.h"
#include "judge/marks/verdict.h"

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

static const struct limits limits = {.cpu_ms = 400, .idle_ms = 2200, .memory_kib = 65536};

static struct test_case ask(const char *text, const char *answer)
{
    const struct dir_settings rules = rules_with(NULL, NULL);
    struct parsed_case reading;
    case_read(span_of(text), &rules, &reading);
    assert_non_null(reading.puzzle);
    struct test_case test = {.puzzle = reading.puzzle};
    buf_add_string(&test.answer, answer);
    return test;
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
    struct test_case test = ask(EXAMPLE_TICKET, "1\n5\n6\n180\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct result result =
            verdict_of_run(&test, &rows[i].outcome, &limits, span_of(rows[i].output),
                           span_of(rows[i].outcome.errors));
        assert_string_equal(verdict_name(result.verdict), rows[i].verdict);
        result_free(&result);
    }
    free(test.puzzle);
    buf_free(&test.answer);
}

RUN_TESTS(cmocka_unit_test(java_classes_are_found),
          cmocka_unit_test(verdicts_follow_their_precedence))
