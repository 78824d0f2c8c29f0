/*
 * Finding an example's output. Nothing marks where an output ends, so the caller says how many
 * values a complete one has. Until it has them, comments inside it are skipped. After that, it goes
 * on while the lines are data, so that an output with too many values is reported and not cut
 * short.
 */
#include "text/output.h"

#include "text/scan.h"

/* An output skips only so many labels, because each of them may be read from again. */
enum { MAX_LABELS = 8 };

/* How much of an output has been read. */
struct output_progress {
    size_t values;
    size_t labels; /* comments that look like labels, and were skipped */
    bool is_complete;
    bool after_blank;
};

static bool skip_comment(struct output_progress *progress, const struct text_line *line)
{
    if (!line->is_comment || progress->is_complete)
        return false;
    if (line->kind == LINE_COMMENT)
        return true;
    if (progress->values == 0 || progress->labels == MAX_LABELS)
        return false;
    progress->labels++;
    return true;
}

static bool ends_output(const struct output_progress *progress, const struct text_line *line)
{
    /* Prose in place of the first value is kept, so that the error quotes it. */
    if (progress->values == 0)
        return line->kind == LINE_LABEL || line->kind == LINE_OUTPUT_LABEL;
    if (line->kind != LINE_DATA)
        return true;
    if (line->is_plain)
        return false;
    return progress->is_complete && progress->after_blank;
}

struct span example_output_at(struct span rest, const struct data_syntax *syntax, size_t values)
{
    const char *const start = rest.data;
    struct output_progress progress = {0};
    for (struct text_line line; line_take(&rest, syntax, &line);
         progress.after_blank = line.kind == LINE_BLANK) {
        progress.is_complete = progress.values >= values;
        if (line.kind == LINE_BLANK || skip_comment(&progress, &line))
            continue;
        if (ends_output(&progress, &line))
            return span_between(start, line.text.data);
        /* A full stop or closing Markdown ends the output, and is not part of it. */
        const struct span bare = span_trim_end(line.text, " \t");
        const struct span unmarked = span_trim_end(bare, "*`.");
        if (unmarked.len < bare.len)
            return span_between(start, span_end(unmarked));
        progress.values += count_words(line.text);
    }
    return span_between(start, span_end(rest));
}

/* A label can say again that an output follows, as ```out does below a heading. */
static bool repeats_output_label(const struct text_line *line)
{
    if (line->kind != LINE_OUTPUT_LABEL)
        return false;
    if (line->is_comment)
        return true;
    return line->label.rest.len == 0 && line->label.number.len == 0;
}

/* What is beside a label is a title if the NEXT line is data, unless it is plainly data itself. */
static const char *output_start(const struct label *label, const struct text_line *next,
                                const struct data_syntax *syntax)
{
    const struct span beside = label->rest.len > 0 ? label->rest : label->number;
    const struct text_line first = line_first_content(beside, syntax);
    if (first.kind == LINE_BLANK)
        return next->text.data;
    if (label->rest.len > 0 && first.is_plain)
        return beside.data;
    return next->kind == LINE_DATA ? next->text.data : beside.data;
}

struct span example_output_of(const struct text_line *label, struct span below,
                              const struct data_syntax *syntax, size_t values)
{
    struct text_line next = line_take_content(&below, syntax);
    for (size_t i = 0; i < MAX_LABELS && repeats_output_label(&next); i++)
        next = line_take_content(&below, syntax);
    const char *const start = output_start(&label->label, &next, syntax);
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

/* Whether LINE is like "Ausgabe: 8" or "Sample Ouput 17888", not "Part 2" or a sentence. */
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
    if (!line_take(&rest, syntax, &line))
        return false;
    if (line.kind < LINE_LABEL || line.is_comment)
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
