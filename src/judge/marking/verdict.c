#include "judge/marking/verdict.h"

#include "base/utf8.h"
#include "batch/answer.h"
#include "judge/marking/hints.h"
#include "judge/sandbox/launch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>

/* The first or last line of MESSAGES that has SIGN. Indented ones are source or stack frames. */
static struct span line_with(struct span messages, const char *sign, enum quoting which)
{
    struct span found = {messages.data, 0};
    for (struct span line; span_split(&messages, '\n', &line);) {
        line = span_trim_end(line, " \t\r");
        if (line.len > 0 && !strchr(" \t", line.data[0]) && span_contains(line, sign) &&
            (found.len == 0 || which == QUOTE_LAST))
            found = line;
    }
    return found;
}

void verdict_quote(struct span messages, enum quoting which, struct buf *out)
{
    enum { LONGEST = 200 };
    static const char *const signs[] = {"undefined reference", "error:", "exception", "error", ""};
    struct span line = {messages.data, 0};
    for (size_t i = 0; i < COUNT_OF(signs) && line.len == 0; i++)
        line = line_with(messages, signs[i], which);
    if (span_starts_with(line, PROGRAM_FOLDER "/"))
        line = span_skip(line, strlen(PROGRAM_FOLDER "/"));
    line.len = MIN(line.len, LONGEST);
    buf_add_string(out, line.len > 0 ? ": " : "");
    utf8_add_escaped(out, line, NEWLINES_ESCAPED);
}

enum verdict verdict_of_outcome(const struct outcome *outcome, const struct limits *limits,
                                struct buf *detail)
{
    const int status = outcome->status;
    if (outcome->cpu_ms > limits->cpu_ms) {
        buf_printf(detail, "over the limit of %" PRIu64 " ms of processor time", limits->cpu_ms);
        return VERDICT_TLE;
    }
    if (outcome->too_idle) {
        buf_printf(detail, "idle for more than %" PRIu64 " ms", limits->idle_ms);
        return VERDICT_TLE;
    }
    if (outcome->memory_kib > limits->memory_kib) {
        buf_printf(detail, "over the limit of %" PRIu64 " MiB", limits->memory_kib / 1024);
        return VERDICT_MLE;
    }
    if (outcome->too_much_output) {
        buf_printf(detail, "more than %d MiB of output", OUTPUT_MAX_MIB);
        return VERDICT_OLE;
    }
    if (outcome->exec_error)
        buf_printf(detail, "could not be started: %s", strerror(outcome->exec_error));
    else if (WIFSIGNALED(status))
        buf_printf(detail, "killed by signal %d (%s)", WTERMSIG(status),
                   strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != 0)
        buf_printf(detail, "exit status %d", WEXITSTATUS(status));
    else
        return VERDICT_AC;
    return VERDICT_RE;
}

/* Takes from REST its next line, however that ends, without the space at its end. */
static struct span next_line(struct span *rest)
{
    struct span line = {rest->data, 0};
    while (line.len < rest->len && line.data[line.len] != '\n' && line.data[line.len] != '\r')
        line.len++;
    *rest = span_skip(*rest, line.len);
    *rest = span_skip(*rest, span_starts_with(*rest, "\r\n") ? 2 : rest->len > 0);
    return span_trim_end(line, " \t\v\f");
}

/* The first line of OUTPUT that is not as in RIGHT, from 1; 0 if there is none. */
static size_t first_odd_line(struct span right, struct span output)
{
    for (size_t number = 1; right.len > 0 || output.len > 0; number++)
        if (!span_equal(next_line(&right), next_line(&output)))
            return number;
    return 0;
}

static void compare(const struct testcase *testcase, struct span output, struct result *result)
{
    const struct span right = span_of(testcase->answer);
    const size_t odd_line = first_odd_line(right, output);
    if (odd_line == 0)
        return;
    if (answer_same_values(right, output)) {
        result->verdict = VERDICT_PE;
        buf_printf(&result->detail, "line %zu: the right values, but wanted each alone on its line",
                   odd_line);
        return;
    }
    result->verdict = VERDICT_WA;
    answer_describe_difference(testcase->puzzle, right, output, "printed", &result->detail);
    result->suspects = hints_suspect(testcase->puzzle, output);
}

struct result verdict_of_run(const struct testcase *testcase, const struct outcome *outcome,
                             const struct limits *limits, struct span output)
{
    const struct solver *solver = testcase->puzzle->solver;
    struct result result = {.cpu_ms = outcome->cpu_ms, .memory_kib = outcome->memory_kib};
    result.verdict = verdict_of_outcome(outcome, limits, &result.detail);
    if (result.verdict == VERDICT_AC) {
        compare(testcase, output, &result);
    } else if (result.verdict == VERDICT_RE) {
        verdict_quote(span_of(outcome->errors), QUOTE_LAST, &result.detail);
    } else if (result.verdict == VERDICT_TLE && solver->slow_hint) {
        buf_add_string(&result.detail, "; hint: ");
        solver->slow_hint(testcase->puzzle, &result.detail);
    }
    return result;
}

void result_free(struct result *result)
{
    buf_free(&result->detail);
    free(result->suspects.items);
}
