#include "grade/answer.h"

#include "text/examples.h"
#include "text/margins.h"
#include "text/scan.h"
#include "text/undecoded.h"
#include "text/utf8.h"

#include <ctype.h>
#include <sys/param.h>

/* A few extra values make a wrong answer. A file with this many is not an answer at all. */
enum { MAX_VALUES = 100 };

/* A file with more extra values than this could be somebody's data, and is not replaced. */
enum { MAX_EXTRA_VALUES = 3 };

/* A word such as Invalid is a value even in another puzzle's answer, and never a title. */
static bool is_an_answer_word(struct span line)
{
    line = span_trim_end(span_trim_start(line, " \t"), " \t");
    for (size_t i = 0; solvers[i]; i++)
        if (syntax_word(&(struct data_syntax){.words = solvers[i]->answer_words}, line))
            return true;
    return false;
}

static struct data_syntax answer_syntax(const struct solver *solver)
{
    return (struct data_syntax){is_an_answer_word, solver->answer_words};
}

static bool refuse(const struct text *text, struct token token, struct diag *diag)
{
    /* If there is no data at all, quote the text that was skipped as a title. */
    if (token.kind == TOKEN_END) {
        struct scanner everything =
            scan_start(&(struct text){text->all, text->all, text->syntax, text->known_line});
        token = scan_next(&everything);
    }
    struct buf wanted = {0};
    buf_add_string(&wanted, "a whole number");
    for (const char *const *word = text->syntax.words; word && *word; word++)
        buf_printf(&wanted, "%s%s", word[1] ? ", " : " or ", *word);
    token_unexpected(text, &token, buf_string(&wanted), diag);
    buf_free(&wanted);
    return false;
}

/* Only the last value can have grouped digits: 1,5,6,180 is four values, and 1,080 is one. */
static struct token scan_value(struct scanner *scanner, const struct solver *solver, size_t index)
{
    if (index + 1 >= solver->answer_line_count)
        return scan_next_grouped(scanner);
    return scan_next(scanner);
}

bool answer_read_text(struct text text, const struct solver *solver, struct buf *lines,
                      struct diag *diag)
{
    text.syntax = answer_syntax(solver);
    struct scanner scanner = scan_start(&text);
    for (size_t count = 0;; count++) {
        const struct token token = scan_value(&scanner, solver, count);
        if (token.kind == TOKEN_END && count > 0)
            return true;
        if (count == MAX_VALUES)
            return diag_fail(diag, text_position(&text, token.as_written.data),
                             "found more than %d values; expected %zu", MAX_VALUES,
                             solver->answer_line_count);
        if (token.kind == TOKEN_DIGITS || token.kind == TOKEN_NUMBER_WORDS)
            token_add_digits(&token, lines);
        else if (syntax_word(&text.syntax, token.as_written))
            buf_add_string(lines, syntax_word(&text.syntax, token.as_written));
        else
            return refuse(&text, token, diag);
        buf_add_char(lines, '\n');
    }
}

/* Returns the number of values in DATA, which is a part of TEXT, or 0 if it is not an answer. */
static size_t count_values(struct text text, struct span data, const struct solver *solver)
{
    struct buf lines = {0};
    struct diag ignored;
    text.data = data;
    const size_t count =
        answer_read_text(text, solver, &lines, &ignored) ? span_count(buf_span(&lines), '\n') : 0;
    buf_free(&lines);
    return count;
}

/*
 * Narrows the data of TEXT, which is an answer file, to its values. With an output label among its
 * titles, it is read as an example's output is, so prose may follow.
 */
static bool find_values(struct text *text, const struct solver *solver, struct diag *diag)
{
    *text = text_with_syntax(text, answer_syntax(solver));
    const size_t values = solver->answer_line_count;
    struct span labelled = {0};
    bool has_heading = false; /* between the last label and the data */
    struct span rest = text->all;
    for (struct text_line line;
         rest.data < text->data.data && line_take(&rest, &text->syntax, &line);) {
        has_heading = line.kind == LINE_PROSE || (has_heading && line.kind != LINE_OUTPUT_LABEL);
        if (line.kind == LINE_OUTPUT_LABEL)
            labelled = example_output_of(&line, rest, &text->syntax, values);
    }
    if (!labelled.data)
        return true;
    /* A complete answer below makes "Result 20240105" a title, but not if it is an explanation. */
    const struct span below = example_output_at(text->data, &text->syntax, values);
    const bool is_title = count_values(*text, below, solver) == values &&
                          !(has_heading && count_values(*text, labelled, solver) == values);
    text->data = is_title ? below : labelled;
    const char *another = example_find_another(
        span_between(span_end(text->data), span_end(text->all)), &text->syntax);
    return !another || diag_fail(diag, text_position(text, another),
                                 "found a second example; an answer file may have only one answer");
}

bool answer_read(struct span bytes, const char *encoding, const struct solver *solver,
                 struct buf *scratch, struct buf *lines, struct diag *diag)
{
    struct text text;
    if (!text_decode(bytes, encoding, scratch, &text, diag))
        return false;
    text_blank_margins(&text, answer_syntax(solver), scratch);
    if (!find_values(&text, solver, diag))
        return false;
    const bool is_undecoded = !utf8_is_valid(text.all);
    if (is_undecoded && count_values(text, text.data, solver) < solver->answer_line_count) {
        if (!undecoded_check_values(&text, diag))
            return false;
    }
    if (answer_read_text(text, solver, lines, diag))
        return true;
    decode_advise(text.all, diag);
    return false;
}

bool answer_is_recognised(struct span bytes, const char *encoding, struct buf *scratch)
{
    struct text decoded;
    struct diag ignored;
    if (!text_decode(bytes, encoding, scratch, &decoded, &ignored))
        return false;
    for (size_t i = 0; solvers[i]; i++) {
        struct text text = decoded;
        if (find_values(&text, solvers[i], &ignored) &&
            count_values(text, text.data, solvers[i]) > 0)
            return true;
    }
    return false;
}

bool answer_may_be_undecoded(struct span bytes, const struct solver *solver)
{
    if (utf8_is_valid(bytes))
        return false;
    struct buf stripped = {0};
    undecoded_strip(bytes, &stripped);
    const bool may = answer_is_plausible(span_trim_start(buf_span(&stripped), " \t\r\n"), solver);
    buf_free(&stripped);
    return may;
}

bool answer_is_bare(struct span bytes, const char *encoding, const struct solver *solver,
                    struct buf *scratch)
{
    struct text text;
    struct diag ignored;
    if (!text_decode(bytes, encoding, scratch, &text, &ignored) ||
        !find_values(&text, solver, &ignored))
        return false;
    const size_t values = count_values(text, text.data, solver);
    if (values == 0 || values > solver->answer_line_count + MAX_EXTRA_VALUES)
        return span_only_has(text.all, " \t\n");
    struct span rest = text.all;
    for (struct text_line line; line_take(&rest, &text.syntax, &line);)
        if (line.kind != LINE_BLANK && line.kind != LINE_FENCE &&
            !span_only_has(line.label.rest, "#=- \t,;") &&
            !line_is_plain_data(line.label.rest, &text.syntax))
            return false;
    return true;
}

/* Takes from REST its next run of bytes that are not white space, which is empty at the end. */
static struct span take_value(struct span *rest)
{
    *rest = span_trim_start(*rest, " \t\n\v\f\r");
    struct span value = {rest->data, 0};
    while (value.len < rest->len && !isspace((unsigned char)rest->data[value.len]))
        value.len++;
    *rest = span_skip(*rest, value.len);
    return value;
}

bool answer_is_plausible(struct span text, const struct solver *solver)
{
    const struct span first = take_value(&text);
    if (first.len == 0 || !(is_digit(first.data[0]) || is_an_answer_word(first)))
        return false;
    size_t count = 1;
    while (take_value(&text).len > 0)
        count++;
    return count <= solver->answer_line_count + MAX_EXTRA_VALUES;
}

/* Narrows A and B to their first values that differ, and returns how many values come before. */
static size_t first_difference(struct span *a, struct span *b)
{
    struct span rests[] = {*a, *b};
    for (size_t before = 0;; before++) {
        *a = take_value(&rests[0]);
        *b = take_value(&rests[1]);
        if (a->len == 0 || !span_equal(*a, *b))
            return before;
    }
}

bool answer_same_values(struct span a, struct span b)
{
    first_difference(&a, &b);
    return a.len == 0 && b.len == 0;
}

struct position answer_locate_difference(struct text text, const struct solver *solver,
                                         struct span right, struct span other)
{
    const size_t last = span_count(other, '\n') - 1;
    const size_t before = first_difference(&right, &other);
    text.syntax = answer_syntax(solver);
    struct scanner scanner = scan_start(&text);
    struct token token = scan_value(&scanner, solver, 0);
    for (size_t index = 1; index <= MIN(before, last); index++)
        token = scan_value(&scanner, solver, index);
    return text_position(&text, token.as_written.data);
}

size_t answer_describe_difference(const struct puzzle *puzzle, struct span right, struct span other,
                                  const char *verb, struct buf *out)
{
    enum { TOO_LONG_TO_COMPARE_BY_EYE = 20 };
    const struct solver *solver = puzzle->solver;
    const size_t line = first_difference(&right, &other);
    if (line >= solver->answer_line_count) {
        buf_printf(out, "after the %s: %s %s, but the answer ends there",
                   solver->answer_lines[solver->answer_line_count - 1], verb, excerpt(other).text);
        return line;
    }
    buf_printf(out, "%s: %s %s, but ", solver->answer_lines[line], verb,
               other.len > 0 ? excerpt(other).text : "nothing");
    solver->justify(puzzle, line, right, out);
    if (right.len < TOO_LONG_TO_COMPARE_BY_EYE || !span_is_digits(other))
        return line;
    if (other.len != right.len)
        buf_printf(out, " (%zu digits, not %zu)", right.len, other.len);
    else
        buf_printf(out, " (they differ from digit %zu of %zu)",
                   span_common_prefix(right, other) + 1, right.len);
    return line;
}
