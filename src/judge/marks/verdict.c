#include "judge/marks/verdict.h"

#include "base/buf.h"
#include "grade/answer.h"
#include "sandbox/sandbox.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>

static const struct {
    const char *name;
    const char *meaning;
} verdicts[VERDICTS] = {
    [VERDICT_CE] = {"CE", "did not compile"},
    [VERDICT_TLE] = {"TLE", "too slow"},
    [VERDICT_MLE] = {"MLE", "too much memory"},
    [VERDICT_OLE] = {"OLE", "too much output"},
    [VERDICT_RE] = {"RE", "ended with an error"},
    [VERDICT_WA] = {"WA", "wrong answer"},
    [VERDICT_PE] = {"PE", "right values, wrong layout"},
    [VERDICT_AC] = {"AC", "accepted"},
};

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

const char *verdict_meaning(enum verdict verdict)
{
    return verdicts[verdict].meaning;
}

/*
 * A detail quotes the one line of the messages that best says what went wrong. A compiler's first
 * error is the real one. A program's is its last, unless it ended with an uncaught exception, which
 * each language reports in its own way:
 *
 *     Traceback (most recent call last):           the next line that is not indented
 *     Exception in thread "main" java.lang...      that line
 *     terminate called after throwing ... 'TYPE'   that type, and the "what():" line below
 */

enum end { FIRST, LAST };

/* The line at that END of MESSAGES that has SIGN. Indented ones are source or stack frames. */
static struct span line_with(struct span messages, const char *sign, enum end end)
{
    struct span found = {messages.data, 0};
    for (struct span line; span_split(&messages, '\n', &line);) {
        line = span_trim_end(line, " \t\r");
        if (line.len > 0 && !strchr(" \t", line.data[0]) && span_contains_nocase(line, sign) &&
            (found.len == 0 || end == LAST))
            found = line;
    }
    return found;
}

static struct span likeliest_line(struct span messages, enum end end)
{
    static const char *const signs[] = {
        "undefined reference", "multiple definition", "error:", "exception", "error", ""};
    struct span line = {messages.data, 0};
    for (size_t i = 0; i < COUNT_OF(signs) && line.len == 0; i++)
        line = line_with(messages, signs[i], end);
    return line;
}

static void add_line(struct span line, struct buf *out)
{
    enum { LONGEST = 200 };
    if (span_starts_with(line, PROGRAM_FOLDER "/"))
        line = span_skip(line, strlen(PROGRAM_FOLDER "/"));
    size_t length = MIN(line.len, LONGEST);
    while (length < line.len && length > 0 && (line.data[length] & 0xC0) == 0x80)
        length--;
    buf_add_string(out, length > 0 ? ": " : "");
    utf8_add_escaped(out, (struct span){line.data, length}, NEWLINES_ESCAPED);
}

/* Each adds a colon and that line, if there is one. */
static void quote_compiler(struct span messages, struct buf *out)
{
    add_line(likeliest_line(messages, FIRST), out);
}

/* What follows the last SIGN in MESSAGES; NULL for its data if there is none. */
static struct span after_last(struct span messages, const char *sign)
{
    struct span rest = {0};
    for (const char *found; (found = memmem(messages.data, messages.len, sign, strlen(sign)));)
        rest = messages = span_between(found + strlen(sign), span_end(messages));
    return rest;
}

static struct span first_line(struct span text)
{
    return line_with(text, "", FIRST);
}

static void quote_program(struct span messages, struct buf *out)
{
    const struct span python = after_last(messages, "Traceback (most recent call last):");
    const struct span java = after_last(messages, "Exception in thread \"main\" ");
    const struct span thrown =
        after_last(messages, "terminate called after throwing an instance of ");
    if (!python.data && !java.data && !thrown.data) {
        add_line(likeliest_line(messages, LAST), out);
        return;
    }
    if (python.data)
        add_line(first_line(python), out);
    else if (java.data)
        add_line(first_line(java), out);
    else
        add_line(first_line(thrown), out);
    const struct span what = thrown.data ? after_last(thrown, "what():  ") : thrown;
    if (what.data)
        add_line(first_line(what), out);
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

/* A line of the output that is not as in the answer. Lines count from 1, and 0 is none. */
struct wrong_line {
    size_t number;
    struct span right;
    struct span printed;
};

static struct wrong_line first_wrong_line(struct span right, struct span output)
{
    for (size_t number = 1; right.len > 0 || output.len > 0; number++) {
        const struct wrong_line line = {number, span_take_line(&right), span_take_line(&output)};
        if (!span_equal(line.right, line.printed))
            return line;
    }
    return (struct wrong_line){0};
}

/* A long line is shown from the value in which it differs. */
static void describe_line(struct wrong_line line, struct buf *out)
{
    enum { SHORT = 30 };
    size_t alike = span_common_prefix(line.right, line.printed);
    while (alike > 0 && line.right.data[alike - 1] != ' ')
        alike--;
    alike = alike > SHORT ? alike : 0;
    buf_printf(out, "line %zu", line.number);
    if (alike > 0)
        buf_printf(out, ", from column %zu",
                   utf8_length((struct span){line.right.data, alike}) + 1);
    const struct span printed = span_skip(line.printed, alike);
    const struct span right = span_skip(line.right, alike);
    buf_printf(out, ": printed %s", printed.len > 0 ? excerpt(printed).text : "nothing");
    buf_printf(out, ", expected %s", right.len > 0 ? excerpt(right).text : "nothing");
}

static void compare(const struct test_case *test, struct span output, struct result *result)
{
    const struct span right = buf_span(&test->answer);
    const struct wrong_line line = first_wrong_line(right, output);
    if (line.number == 0)
        return;
    result->verdict = result->right_values ? VERDICT_PE : VERDICT_WA;
    if (result->right_values) {
        buf_printf(&result->detail, "line %zu: the values are right, but %s", line.number,
                   test->puzzle ? "each should be on its own line"
                                : "they should be laid out as in the answer");
    } else if (test->puzzle) {
        answer_describe_difference(test->puzzle, right, output, "printed", &result->detail);
        result->suspects = suspects_matching(test->puzzle, output);
    } else {
        describe_line(line, &result->detail);
    }
}

/* An old editor saves a program's words in its own encoding, and the program prints them so. */
static struct span decode_output(const struct test_case *test, struct span output,
                                 struct buf *store)
{
    const char *const encodings[] = {decode_stated_encoding(), test->encoding};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        buf_clear(store);
        if (!encodings[i] || !encoding_convert(encodings[i], "UTF-8", output, store))
            continue;
        if (answer_same_values(buf_span(&test->answer), buf_span(store)))
            return buf_span(store);
    }
    return output;
}

struct result verdict_of_run(const struct test_case *test, const struct outcome *outcome,
                             const struct limits *limits, struct span output, struct span errors)
{
    enum { OUTPUT_KEPT = 64 * 1024 };
    struct buf converted = {0};
    output = decode_output(test, output, &converted);
    struct result result = {
        .test = test,
        .near_limit = outcome->cpu_ms + time_margin(limits) >= limits->cpu_ms &&
                      outcome->cpu_ms <= limits->cpu_ms + time_margin(limits),
        .cpu_ms = outcome->cpu_ms,
        .memory_kib = outcome->memory_kib,
        .right_values = answer_same_values(buf_span(&test->answer), output),
        .crashed = WIFSIGNALED(outcome->status),
        .idled = outcome->too_idle && outcome->cpu_ms <= limits->cpu_ms,
        .wrote_a_file = outcome->left_traces,
    };
    result.verdict = verdict_of_outcome(outcome, limits, &result.detail);
    if (result.verdict == VERDICT_AC)
        compare(test, output, &result);
    else if (result.verdict == VERDICT_RE)
        quote_program(errors, &result.detail);
    if (result.verdict != VERDICT_AC) {
        result.output_cut = output.len > OUTPUT_KEPT;
        buf_add(&result.output, (struct span){output.data, MIN(output.len, OUTPUT_KEPT)});
        buf_add(&result.errors, errors);
    }
    buf_free(&converted);
    return result;
}

struct result result_rejected(struct span reason, struct span messages)
{
    struct result result = {.verdict = VERDICT_CE};
    buf_add(&result.detail, reason);
    quote_compiler(messages, &result.detail);
    buf_add(&result.errors, messages);
    return result;
}

bool result_is_finished(const struct result *result)
{
    return result->verdict >= VERDICT_WA;
}

void result_describe(const struct result *result, struct buf *out)
{
    buf_add(out, buf_span(&result->detail));
    if (result->hint.len > 0)
        buf_printf(out, "; hint: %s", result->hint.data);
}

void result_drop_output(struct result *result)
{
    buf_free(&result->output);
    buf_free(&result->errors);
    free(result->suspects.items);
    result->suspects = (struct suspects){0};
}

void result_free(struct result *result)
{
    result_drop_output(result);
    buf_free(&result->detail);
    buf_free(&result->hint);
}
