/*
 * Finding an example's output. Nothing marks where an output ends, so the caller says how many
 * values a complete one has. Until it has them, comments inside it are skipped. After that, it goes
 * on while the lines are data, so that an output with too many values is reported and not cut
 * short.
 */
#include "text/output.h"

#include "text/scan.h"

/* An output passes over only so many labels, because each of them may be read from again. */
enum { MAX_LABELS = 8 };

struct span example_output_at(struct span rest, const struct data_syntax *syntax, size_t values)
{
    const char *const start = rest.data;
    size_t seen = 0;
    size_t labels = 0;
    bool after_blank = false;
    for (struct text_line line; line_take(&rest, syntax, &line);
         after_blank = line.kind == LINE_BLANK) {
        const bool complete = seen >= values;
        if (line.kind == LINE_BLANK ||
            (line.is_comment && !complete &&
             (line.kind == LINE_COMMENT || (seen > 0 && labels++ < MAX_LABELS))))
            continue;
        /* Prose in place of the first value is kept, so that the error quotes it. */
        if (seen > 0 ? line.kind != LINE_DATA || (complete && after_blank && !line.is_plain)
                     : line.kind == LINE_LABEL || line.kind == LINE_OUTPUT_LABEL)
            return span_between(start, line.text.data);
        const struct span bare = span_trim_end(line.text, " \t");
        const struct span unmarked = span_trim_end(bare, "*`.");
        if (unmarked.len < bare.len)
            return span_between(start, span_end(unmarked));
        seen += count_words(line.text);
    }
    return span_between(start, span_end(rest));
}

struct span example_output_of(const struct text_line *label, struct span below,
                              const struct data_syntax *syntax, size_t values)
{
    struct text_line next = line_take_content(&below, syntax);
    /* A label can say again that an output follows, as ```out does below a heading. */
    for (size_t i = 0; i < MAX_LABELS && next.kind == LINE_OUTPUT_LABEL &&
                       (next.is_comment || next.label.rest.len + next.label.number.len == 0);
         i++)
        next = line_take_content(&below, syntax);
    const struct span beside = label->label.rest.len > 0 ? label->label.rest : label->label.number;
    const struct text_line first = line_first_content(beside, syntax);
    /* What is beside the label is a title if data follows, unless it is plainly data itself. */
    const bool is_value = label->label.rest.len > 0 && first.is_plain;
    const bool is_title = first.kind == LINE_BLANK || (next.kind == LINE_DATA && !is_value);
    const char *const start = is_title ? next.text.data : beside.data;
    return example_output_at(span_between(start, span_end(below)), syntax, values);
}

/* Answers with no known label */

/* Returns the words of data that LINE ends with, which may be none. */
static struct span final_data(struct span line, const struct data_syntax *syntax)
{
    line = span_trim_end(line, " \t*`.");
    const char *const colon = memrchr(line.data, ':', line.len);
    struct span rest = colon ? span_between(colon + 1, span_end(line)) : line;
    const char *start = NULL;
    for (struct span word; scan_word(&rest, &word);) {
        if (!line_is_plain_data(span_trim_start(word, "*`"), syntax))
            start = NULL;
        else if (!start)
            start = word.data;
    }
    return span_between(start ? start : span_end(line), span_end(line));
}

/* Whether LINE is like "Ausgabe: 8" or "Sample Ouput 17888", and not like "Part 2" or a sentence.
 */
static bool has_inline_answer(const struct text_line *line, const struct data_syntax *syntax,
                              size_t values)
{
    enum { MAX_LABEL_WORDS = 3, MAX_NUMBER_DIGITS = 2 };
    const struct span data = final_data(line->text, syntax);
    const struct span label = span_between(line->text.data, data.data);
    if (count_words(data) < values)
        return false;
    if (span_ends_with(span_trim_end(label, " \t"), ":"))
        return true;
    return data.len > MAX_NUMBER_DIGITS && count_words(label) <= MAX_LABEL_WORDS;
}

bool starts_an_answer(struct span text, const struct data_syntax *syntax, size_t values)
{
    struct span rest = text;
    struct text_line line;
    if (!line_take(&rest, syntax, &line) || line.kind < LINE_LABEL || line.is_comment)
        return false;
    if (line.kind != LINE_DATA)
        return line.label.kind != LABEL_INPUT && has_inline_answer(&line, syntax, values);
    /* Much more data than an answer has is a table or a figure. */
    const struct span output = example_output_at(text, syntax, values);
    size_t found = 0;
    for (struct span lines = output, next; lines_next(&lines, syntax, &next);)
        found += count_words(next);
    return line.is_plain && found <= 2 * values;
}

bool answer_follows(struct span text, const struct data_syntax *syntax, size_t values)
{
    for (size_t i = 0; i < 2; i++) {
        const char *const end = span_end(text);
        const struct text_line line = line_take_content(&text, syntax);
        if (starts_an_answer(span_between(line.text.data, end), syntax, values))
            return true;
        if (line.kind == LINE_DATA)
            return false;
    }
    return false;
}
