/*
 * JUnit XML, in the form that GitLab, Jenkins and GitHub's reporters all accept: suites are not
 * nested, and everything has a time. A suite starts with its counts, and a folder's cases are not
 * always consecutive, so the tests are kept in memory until the end.
 */
#include "base/set.h"
#include "report/graded.h"
#include "report/markup.h"

#include <stdlib.h>

enum outcome { PASSED, FAILURE, ERROR, SKIPPED, OUTCOMES };

struct junit_counts {
    size_t tests;
    size_t outcomes[OUTCOMES];
    uint64_t time_ms;
};

struct junit_suite {
    char *name;
    struct junit_counts counts;
    struct buf tests;
    struct junit_suite *next;
};

struct junit_test {
    const char *name;
    enum outcome outcome;
    uint64_t time_ms;
    struct span message; /* for a test that passed, its warning */
};

struct junit {
    struct junit_suite *first;
    struct junit_suite *last;
    struct set by_name; /* holds the suites */
    struct junit_counts counts;
    struct buf text;
};

static struct junit_suite *suite_named(struct junit *junit, struct span name)
{
    bool added;
    struct junit_suite *suite = set_add(&junit->by_name, name, sizeof *suite, &added);
    if (added) {
        suite->name = xstrndup(name.data, name.len);
        *(junit->last ? &junit->last->next : &junit->first) = suite;
        junit->last = suite;
    }
    return suite;
}

static void count(struct junit_counts *counts, const struct junit_test *test)
{
    counts->tests++;
    counts->outcomes[test->outcome]++;
    counts->time_ms += test->time_ms;
}

static void add_time(struct buf *out, uint64_t time_ms)
{
    markup(out, " time=\"");
    style_add_decimal(out, time_ms, 1000, 3);
    markup(out, "\"");
}

static void add_test(struct junit *junit, struct junit_suite *suite, const struct junit_test *test)
{
    static const char *const tags[] = {
        [FAILURE] = "failure", [ERROR] = "error", [SKIPPED] = "skipped"};
    struct buf *out = &suite->tests;
    count(&suite->counts, test);
    count(&junit->counts, test);
    markup(out, "<testcase classname=\"%s\" name=\"%s\"", suite->name, test->name);
    add_time(out, test->time_ms);
    /* Jenkins shows the message, and GitLab only the text. */
    if (test->outcome != PASSED)
        markup(out, "><%s message=\"%.*s\">%.*s</%s></testcase>\n", tags[test->outcome],
               SPAN_ARGUMENTS(test->message), SPAN_ARGUMENTS(test->message), tags[test->outcome]);
    else if (test->message.len > 0)
        markup(out, "><system-out>%.*s</system-out></testcase>\n", SPAN_ARGUMENTS(test->message));
    else
        markup(out, "/>\n");
}

static void add_case(struct junit *junit, const struct case_record *graded)
{
    static const enum outcome outcomes[STATUSES] = {
        [STATUS_FAIL] = FAILURE, [STATUS_ERROR] = ERROR, [STATUS_SOLVED] = SKIPPED};
    struct buf *message = &junit->text;
    buf_clear(message);
    if (graded->status == STATUS_SOLVED)
        buf_printf(message, "no answer to check%s", graded->detail.len > 0 ? "; " : "");
    buf_add(message, graded->detail);
    add_test(junit, suite_named(junit, folder_of_case(graded->path)),
             &(struct junit_test){graded->path, outcomes[graded->status], 0, buf_span(message)});
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct junit *junit = report->state;
    const struct run_record *run = record->run;
    if (record->graded)
        add_case(junit, record->graded);
    if (run)
        add_test(junit, suite_named(junit, span_of(run->suite)),
                 &(struct junit_test){run->name, record->outcome == ROW_GOOD ? PASSED : FAILURE,
                                      run->time_ms, span_of(run->message)});
    return true;
}

static void add_counts(struct buf *out, const struct junit_counts *counts)
{
    markup(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"", counts->tests,
           counts->outcomes[FAILURE], counts->outcomes[ERROR], counts->outcomes[SKIPPED]);
    add_time(out, counts->time_ms);
    markup(out, ">\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct junit *junit = report->state;
    struct buf *out = &junit->text;
    buf_clear(out);
    markup(out,
           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"" PACKAGE_NAME "\"");
    add_counts(out, &junit->counts);
    for (struct junit_suite *suite = junit->first; suite; suite = suite->next) {
        markup(out, "<testsuite name=\"%s\"", suite->name);
        add_counts(out, &suite->counts);
        if (!report_write(report, out, diag) || !report_write(report, &suite->tests, diag))
            return false;
        markup(out, "</testsuite>\n");
    }
    markup(out, "</testsuites>\n");
    return report_write(report, out, diag);
}

static void release(void *state)
{
    struct junit *junit = state;
    for (struct junit_suite *suite = junit->first; suite; suite = suite->next) {
        free(suite->name);
        buf_free(&suite->tests);
    }
    set_free(&junit->by_name);
    buf_free(&junit->text);
}

const struct report_format junit_format = {
    .state_size = sizeof(struct junit),
    .row = add_row,
    .end = end,
    .release = release,
};
