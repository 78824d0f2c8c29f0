/*
 * The reader goes through the lines once. It is between examples until it meets a block of data,
 * and what the block is depends on the label above it and the one below:
 *
 *     above                below              the block is
 *     "Input", "Test 2"    anything           an example, unless it is not like data at all
 *     "Input (easy)"       an output          an example, if it is like a case
 *     no label             an output          an error if it is like a case, unless it comes first
 *     no label             anything else      an error if it is a whole case; otherwise prose
 *
 * If that finds no example, the text is a bare case, and is read again with its first block as one.
 */
#include "text/examples.h"

#include "base/alloc.h"

/* Reading an output */

/* An output passes over only so many labels, because each of them may be read from again. */
enum { MAX_LABELS = 8 };

/* Takes the next line that is a label, prose or data. At the end, it is a blank one. */
static struct text_line take_content(struct span *rest, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(rest, syntax, &line);)
        if (line.kind >= LINE_LABEL)
            return line;
    return (struct text_line){LINE_BLANK, .text = *rest};
}

static struct text_line first_content(struct span text, const struct data_syntax *syntax)
{
    return take_content(&text, syntax);
}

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
    struct text_line next = take_content(&below, syntax);
    /* A label can say again that an output follows, as ```out does below a heading. */
    for (size_t i = 0; i < MAX_LABELS && next.kind == LINE_OUTPUT_LABEL &&
                       (next.is_comment || next.label.rest.len + next.label.number.len == 0);
         i++)
        next = take_content(&below, syntax);
    const struct span beside = label->label.rest.len > 0 ? label->label.rest : label->label.number;
    const struct text_line first = first_content(beside, syntax);
    /* What is beside the label is a title if data follows, unless it is plainly data itself. */
    const bool is_value = label->label.rest.len > 0 && first.is_plain;
    const bool is_title = first.kind == LINE_BLANK || (next.kind == LINE_DATA && !is_value);
    const char *const start = is_title ? next.text.data : beside.data;
    return example_output_at(span_between(start, span_end(below)), syntax, values);
}

const char *example_find_another(struct span rest, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(&rest, syntax, &line);)
        if (line.label.kind >= LABEL_INPUT &&
            (line.label.rest.len == 0 ? first_content(rest, syntax).is_plain
                                      : line_inline_input(&line, syntax) != NULL))
            return line.text.data;
    return NULL;
}

/* Reading the examples */

struct example_reader {
    const struct text *text;
    const struct example_rules *rules;
    struct examples *examples;
    bool bare; /* the next block is a case, whatever it has in it or around it */
    struct span rest;

    /* What has been seen since the last block. */
    const char *start; /* where the next block starts, including any empty lines above its data */
    enum { NO_LABEL, LOOSE_LABEL, INPUT_LABEL } label;
    bool input_expected; /* an input label has had no example yet */
    bool output_expected;
    const char *case_above;    /* a block just above the label that is like a case, or NULL */
    struct data_rating rating; /* of the last block */
    bool has_example;
};

static void add_example(struct example_reader *reader, struct span input, const char *fault)
{
    struct examples *examples = reader->examples;
    if (examples->count > MAX_EXAMPLES)
        return;
    if (examples->count == MAX_EXAMPLES) {
        fault = "the file has more than the limit of 1,000 examples";
        reader->rest.len = 0;
        reader->rating.fingerprint = 0;
    }
    examples->items = array_grow(examples->items, examples->count, sizeof *examples->items);
    examples->items[examples->count++] =
        (struct example){input, .fault = fault, .fingerprint = reader->rating.fingerprint};
    reader->output_expected = !fault;
    reader->input_expected = false;
    reader->has_example |= !fault;
}

static void add_output(struct example_reader *reader, struct span output)
{
    /* Past the limit, the rest of the text has been dropped, and OUTPUT is in that part. */
    if (reader->examples->count > MAX_EXAMPLES)
        return;
    reader->examples->items[reader->examples->count - 1].output = output;
    reader->rest = span_between(span_end(output), span_end(reader->rest));
    reader->output_expected = false;
}

static struct data_rating rate(const struct example_reader *reader, const char *end)
{
    const struct text block = {reader->text->all, span_between(reader->start, end),
                               reader->rules->syntax};
    return reader->rules->rate(&block, reader->rules->context);
}

/* A comment such as "# answer" can be inside a case. It is a label only after a complete one. */
static bool comment_ends_block(const struct example_reader *reader, const struct text_line *line)
{
    return rate(reader, line->text.data).likeness >=
           (line->label.kind == LABEL_OUTPUT ? READABLE_CASE : WHOLE_CASE);
}

/* Reads a block of data up to the line that ends it. Sets IS_PLAIN if most of its lines are. */
static const char *read_block(struct example_reader *reader, bool *is_plain)
{
    enum { MAX_LINES_OF_A_CASE = 64 };
    const struct data_syntax *syntax = &reader->rules->syntax;
    const char *buttons = NULL; /* where the lines after the last data start to be buttons */
    size_t lines = 0;
    size_t plain_lines = 0;
    size_t lines_rated = 0;
    struct span rest = reader->rest;
    for (struct text_line line; line_take(&rest, syntax, &line); reader->rest = rest) {
        const bool is_output = line.kind == LINE_OUTPUT_LABEL;
        if (line.kind >= LINE_LABEL && line.is_comment) {
            const bool worth_rating = lines > lines_rated && lines <= MAX_LINES_OF_A_CASE;
            lines_rated = lines;
            if (worth_rating && (is_output || !reader->bare) &&
                (buttons || comment_ends_block(reader, &line)))
                break;
        } else if (is_output || line.kind == LINE_DELIMITER ||
                   (line.kind == LINE_LABEL && !reader->bare)) {
            break;
        } else if (line.kind == LINE_BUTTON ||
                   (line.kind == LINE_LABEL && line.label.rest.len == 0)) {
            buttons = buttons ? buttons : line.text.data;
        } else if (line.kind >= LINE_LABEL) {
            /* Prose between an example's rows is a mistake in it, or a label that is not known. */
            if (line.kind == LINE_PROSE && !reader->bare &&
                !(reader->label == INPUT_LABEL && first_content(rest, syntax).is_plain))
                break;
            buttons = NULL;
            lines++;
            plain_lines += line.is_plain;
        }
    }
    *is_plain = 2 * plain_lines >= lines;
    return buttons ? buttons : reader->rest.data;
}

static void take_block(struct example_reader *reader)
{
    bool is_plain = false;
    const char *const end = read_block(reader, &is_plain);
    const struct data_rating rating = reader->rating = rate(reader, end);
    /* A table just above the label belongs to a case that lacks one, and must not be dropped. */
    if (rating.likeness == READABLE_CASE && reader->case_above && reader->label != NO_LABEL)
        reader->start = reader->case_above;
    const struct span block = span_between(reader->start, end);
    struct span below = reader->rest;
    const struct text_line next = take_content(&below, &reader->rules->syntax);
    const bool at_output = next.kind == LINE_OUTPUT_LABEL;
    const struct span output =
        at_output ? example_output_of(&next, below, &rating.answer_syntax, rating.answer_values)
                  : span_of("");
    const bool like_a_case = rating.likeness >= LIKE_A_CASE;
    const bool has_output = first_content(output, &rating.answer_syntax).kind == LINE_DATA;
    const bool answered = like_a_case && has_output;
    const bool is_first = !reader->examples->first_data;
    const bool is_example = reader->bare ||
                            (reader->label == INPUT_LABEL && (like_a_case || is_plain)) ||
                            (answered && (reader->label == LOOSE_LABEL || is_first));
    if (is_example)
        add_example(reader, block, NULL);
    else if (answered || rating.likeness == WHOLE_CASE)
        add_example(reader, block,
                    "found a case outside any example; put a label such as 'Input' above it");
    /* A label with no output is an error, unless it is only a comment. */
    if (is_example ? has_output || (at_output && !next.is_comment) : answered)
        add_output(reader, output);
    reader->examples->first_data = is_first ? block.data : reader->examples->first_data;
    reader->case_above = like_a_case && !is_example ? block.data : NULL;
    reader->start = reader->rest.data;
    reader->label = NO_LABEL;
    reader->bare = false;
}

/* An output that is apart from its input belongs to the last example, if that has none. */
static void take_output_label(struct example_reader *reader, const struct text_line *line)
{
    const struct data_syntax *syntax = &reader->rating.answer_syntax;
    const bool has_no_input =
        reader->input_expected || (reader->examples->count > 0 && line->label.rest.len == 0);
    const struct span output =
        example_output_of(line, reader->rest, syntax, reader->rating.answer_values);
    if (reader->bare || !(reader->output_expected || has_no_input) ||
        !first_content(output, syntax).is_plain)
        return;
    if (!reader->output_expected)
        add_example(reader, line->text, "found an output with no input that a solver recognises");
    add_output(reader, output);
}

static void take_input_label(struct example_reader *reader, const struct text_line *line)
{
    const char *const inline_input = line_inline_input(line, &reader->rules->syntax);
    const bool is_input = line->label.kind == LABEL_INPUT;
    if (inline_input || (line->label.rest.len == 0 && (is_input || line->label.numbered))) {
        reader->label = INPUT_LABEL;
        reader->output_expected = false;
    } else if (line->label.rest.len > 0 || reader->label == NO_LABEL) {
        reader->label = LOOSE_LABEL;
    }
    reader->input_expected |= is_input;
    if (inline_input)
        reader->rest = span_between(inline_input, span_end(reader->rest));
}

/* Returns whether it found an example that is not a fault. */
static bool read_examples(struct example_reader reader, bool bare)
{
    *reader.examples = (struct examples){.items = reader.examples->items};
    reader.bare = bare;
    struct text_line line;
    for (struct span rest = reader.rest; line_take(&rest, &reader.rules->syntax, &line);
         rest = reader.rest) {
        if (line.kind == LINE_DATA) {
            take_block(&reader);
            continue;
        }
        reader.rest = rest;
        if (line.kind == LINE_PROSE || line.kind == LINE_OUTPUT_LABEL) {
            reader.label = NO_LABEL;
            reader.case_above = NULL;
        }
        if (line.kind == LINE_LABEL)
            take_input_label(&reader, &line);
        if (line.kind == LINE_OUTPUT_LABEL)
            take_output_label(&reader, &line);
        if (line.kind >= LINE_BUTTON)
            reader.start = reader.rest.data;
    }
    return reader.has_example;
}

/* An explanation can repeat the case of an example, and that leaves nothing unchecked. */
static void drop_repeats(struct examples *examples)
{
    struct example *const items = examples->items;
    size_t kept = 0;
    for (size_t i = 0; i < examples->count; i++) {
        const bool is_stray = items[i].fault && items[i].fingerprint && !items[i].output.data;
        bool repeats = false;
        for (size_t j = 0; is_stray && j < examples->count; j++)
            repeats |= !items[j].fault && items[j].fingerprint == items[i].fingerprint;
        if (!repeats)
            items[kept++] = items[i];
    }
    examples->count = kept;
}

void examples_find(const struct text *text, const struct example_rules *rules,
                   struct examples *examples)
{
    struct example_reader reader = {text, rules, examples, .rest = text->all};
    reader.start = text->all.data;
    reader.rating.answer_values = 1;
    *examples = (struct examples){.items = examples->items};
    if (may_have_words(text->all) && !read_examples(reader, false))
        read_examples(reader, true);
    if (examples->count == 0)
        add_example(&reader, text_with_syntax(text, rules->syntax).data, NULL);
    drop_repeats(examples);
}
