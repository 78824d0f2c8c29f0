/*
 * The reader goes through the lines once. It is between examples until it meets a block of data,
 * and what the block is depends on the label above it and the one below:
 *
 *     above                below              the block is
 *     "Input", "Test 2"    anything           an example, unless it is not like data at all
 *     "Input (easy)"       an output          an example, if it is like a case
 *     no label             an output          an error if it is like a case, unless it comes first
 *     no label             anything else      an error if it has a case in it; otherwise prose
 *
 * So that no answer goes unchecked, two more things are errors: a sample's label with no case below
 * it, and what looks like an answer below an example that never gets an output label.
 *
 * If that finds no example, the text is a bare case, and is read again with its first block as one.
 */
#include "text/examples.h"

#include "base/alloc.h"
#include "text/scan.h"

enum {
    MAX_LINES_OF_A_CASE = 64,
    MAX_SEARCHED = 16 << 20, /* bytes; a line is parsed again for each case that it could be in */
};

static const char outside_any_example[] =
    "found a case outside any example; put a label such as 'Input' above it";

struct example_reader {
    const struct text *text;
    const struct example_rules *rules;
    struct examples *examples;
    bool bare; /* the next block is a case, whatever it has in it or around it */
    struct span rest;

    /* What has been seen since the last block. */
    const char *start; /* where the next block starts, including any empty lines above its data */
    enum { NO_LABEL, LOOSE_LABEL, INPUT_LABEL } label;
    bool below_example;  /* the last line was a label such as "Example 2" */
    bool input_expected; /* an input label has had no example yet */
    bool output_expected;
    const char *case_above;    /* a block just above the label that is like a case, or NULL */
    struct data_rating rating; /* of the last example */
    bool has_example;
    size_t searched; /* how many bytes have been parsed in search of cases outside the examples */

    /* What will be an error unless the text goes on to explain it. */
    struct text_line promise; /* the label of a sample that has had no case yet; or a blank line */
    const char *stray_answer; /* below the last example, which has had no output yet; or NULL */
};

/* Ends the search for the last example's output. */
static void close_example(struct example_reader *reader)
{
    if (reader->output_expected && reader->stray_answer) {
        struct example *last = &reader->examples->items[reader->examples->count - 1];
        last->fault = "found what may be an answer with no known label; put 'Output' above it";
        last->fault_at = reader->stray_answer;
        last->fingerprint = 0;
    }
    reader->output_expected = false;
    reader->stray_answer = NULL;
}

static void add_example(struct example_reader *reader, struct span input, const char *fault,
                        uint64_t fingerprint)
{
    struct examples *examples = reader->examples;
    if (examples->count > MAX_EXAMPLES)
        return;
    close_example(reader);
    if (examples->count == MAX_EXAMPLES) {
        fault = "the file has more than the limit of 1,000 examples";
        reader->rest.len = 0;
        fingerprint = 0;
    }
    examples->items = array_grow(examples->items, examples->count, sizeof *examples->items);
    examples->items[examples->count++] =
        (struct example){input, .fault = fault, .fault_at = span_trim_start(input, " \t\n").data,
                         .fingerprint = fingerprint};
    reader->promise.kind = LINE_BLANK;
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

/* Whether LINE is like "Sample Input" or "Input 2". A mere "Input" may describe the format. */
static bool promises_a_sample(const struct text_line *line)
{
    return line->kind == LINE_LABEL && line->label.kind == LABEL_INPUT &&
           label_is_alone(&line->label) &&
           (line->label.names_example || line->label.digits.len > 0);
}

static void report_broken_promise(struct example_reader *reader)
{
    if (reader->promise.kind != LINE_BLANK)
        add_example(reader, reader->promise.text, "found no case below this sample's label", 0);
}

static struct data_rating rate(const struct example_reader *reader, const char *start,
                               const char *end)
{
    const struct text block = {reader->text->all, span_between(start, end), reader->rules->syntax};
    return reader->rules->rate(&block, reader->rules->context);
}

/* A comment such as "# answer" can be inside a case. It is a label only after a complete one. */
static bool comment_ends_block(const struct example_reader *reader, const struct text_line *line)
{
    const struct data_rating rating = rate(reader, reader->start, line->text.data);
    if (line->label.kind == LABEL_OUTPUT)
        return rating.likeness >= READABLE_CASE;
    /* Numbers in a statement's prose, such as its limits, are not the start of a case. */
    if (rating.likeness == UNLIKE_A_CASE && reader->label == NO_LABEL)
        return reader->examples->first_data || promises_a_sample(line);
    return rating.likeness == WHOLE_CASE;
}

/* In a bare case, a label is a mistake or the text of a button, unless it starts a sample. */
static bool ends_block(const struct example_reader *reader, const struct text_line *line)
{
    if (line->kind == LINE_LABEL)
        return !reader->bare || promises_a_sample(line);
    return line->kind == LINE_OUTPUT_LABEL || line->kind == LINE_DELIMITER;
}

/* Reads a block of data up to the line that ends it. Sets IS_PLAIN if most of its lines are. */
static const char *read_block(struct example_reader *reader, bool *is_plain)
{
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
        } else if (ends_block(reader, &line)) {
            break;
        } else if (line.kind == LINE_BUTTON ||
                   (line.kind == LINE_LABEL && line.label.rest.len == 0)) {
            buttons = buttons ? buttons : line.text.data;
        } else if (line.kind >= LINE_LABEL) {
            /* Prose between an example's rows is a mistake in it, or a label that is not known. */
            if (line.kind == LINE_PROSE && !reader->bare &&
                !(reader->label == INPUT_LABEL && line_first_content(rest, syntax).is_plain))
                break;
            buttons = NULL;
            lines++;
            plain_lines += line.is_plain;
        }
    }
    *is_plain = 2 * plain_lines >= lines;
    return buttons ? buttons : reader->rest.data;
}

/*
 * Reports the case that TEXT starts with, if its answer follows it or if it is a whole one. Without
 * its table, a case may be a figure, so it counts only if ANY_CASE is set.
 */
static bool report_case_at(struct example_reader *reader, struct span text, bool any_case)
{
    struct span rest = text;
    struct text_line line;
    for (size_t lines = 0;
         lines < MAX_LINES_OF_A_CASE && line_take(&rest, &reader->rules->syntax, &line); lines++) {
        if (line.kind == LINE_DATA && !line.is_plain)
            return false;
        if (!line_is_plain_data(line.text, &reader->rules->syntax))
            continue;
        reader->searched += (size_t)(rest.data - text.data);
        if (reader->searched > MAX_SEARCHED) {
            add_example(reader, text,
                        "too much data is outside any example to look for cases in it; remove it",
                        0);
            reader->rest.len = 0;
            return true;
        }
        const struct data_rating rating = rate(reader, text.data, rest.data);
        if (rating.likeness < (any_case ? READABLE_CASE : WHOLE_CASE))
            continue;
        const struct span below = span_between(rest.data, span_end(reader->text->all));
        const bool is_answered = answer_follows(below, &rating.answer_syntax, rating.answer_values);
        if (!is_answered && rating.likeness != WHOLE_CASE)
            continue;
        /* With an answer of its own, it is more than a repeat of an example. */
        add_example(reader, span_between(text.data, rest.data), outside_any_example,
                    is_answered ? 0 : rating.fingerprint);
        return true;
    }
    return false;
}

/* Reports a case in BLOCK, which is not an example. It may have other data above or below it. */
static void report_case_in(struct example_reader *reader, struct span block)
{
    const char *start = block.data; /* just below the last line that was not blank */
    bool below_data = false;
    struct text_line line;
    for (struct span rest = block; line_take(&rest, &reader->rules->syntax, &line);) {
        if (line.kind == LINE_BLANK)
            continue;
        const bool starts_paragraph = !below_data || start < line.text.data;
        if (line.is_plain && starts_paragraph &&
            report_case_at(reader, span_between(start, span_end(block)), !below_data))
            return;
        start = rest.data;
        below_data = line.is_plain;
    }
}

static void take_block(struct example_reader *reader)
{
    bool is_plain = false;
    const char *const end = read_block(reader, &is_plain);
    const struct data_rating rating = rate(reader, reader->start, end);
    /* A table just above the label belongs to a case that lacks one, and must not be dropped. */
    if (rating.likeness == READABLE_CASE && reader->case_above && reader->label != NO_LABEL)
        reader->start = reader->case_above;
    const struct span block = span_between(reader->start, end);
    struct span below = reader->rest;
    const struct text_line next = line_take_content(&below, &reader->rules->syntax);
    const bool at_output = next.kind == LINE_OUTPUT_LABEL;
    const struct span output =
        at_output ? example_output_of(&next, below, &rating.answer_syntax, rating.answer_values)
                  : span_of("");
    const bool like_a_case = rating.likeness >= LIKE_A_CASE;
    const bool has_output = line_first_content(output, &rating.answer_syntax).kind == LINE_DATA;
    const bool answered = like_a_case && has_output;
    const bool is_first = !reader->examples->first_data;
    const bool is_example = reader->bare ||
                            (reader->label == INPUT_LABEL && (like_a_case || is_plain)) ||
                            (answered && (reader->label == LOOSE_LABEL || is_first));
    if (is_example)
        reader->rating = rating;
    if (is_example)
        add_example(reader, block, NULL, rating.fingerprint);
    else if (answered)
        add_example(reader, block, outside_any_example, 0);
    else if (rating.likeness == WHOLE_CASE)
        add_example(reader, block, outside_any_example,
                    answer_follows(span_between(end, span_end(reader->text->all)),
                                   &rating.answer_syntax, rating.answer_values)
                        ? 0
                        : rating.fingerprint);
    else
        report_case_in(reader, block);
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
    const struct text_line first = line_first_content(output, syntax);
    const bool is_mistyped = first.kind == LINE_DATA && reader->output_expected;
    if (reader->bare || !(reader->output_expected || has_no_input))
        return;
    if (!first.is_plain && !is_mistyped) {
        report_broken_promise(reader);
        return;
    }
    if (!reader->output_expected)
        add_example(reader, line->text, "found an output with no input that a solver recognises",
                    0);
    add_output(reader, output);
}

/* Two labels can belong to one sample, as a heading and a caption do, unless their numbers differ.
 */
static void take_promise(struct example_reader *reader, const struct text_line *line)
{
    const struct span earlier = reader->promise.label.digits;
    const struct span number = line->label.digits;
    if (earlier.len > 0 && number.len > 0 && !span_equal(earlier, number))
        report_broken_promise(reader);
    if (reader->promise.kind == LINE_BLANK || earlier.len == 0)
        reader->promise = *line;
}

static void take_input_label(struct example_reader *reader, const struct text_line *line)
{
    const char *const inline_input = line_inline_input(line, &reader->rules->syntax);
    const bool is_input = line->label.kind == LABEL_INPUT;
    /* "Example 2" and then "Input" say as much as "Sample Input 2". */
    const bool is_in_example = is_input && line->label.rest.len == 0 && reader->below_example;
    if (!reader->bare && (promises_a_sample(line) || is_in_example))
        take_promise(reader, line);
    if (inline_input || (line->label.rest.len == 0 && (is_input || line->label.digits.len > 0))) {
        reader->label = INPUT_LABEL;
        close_example(reader);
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
        if (reader.output_expected && !reader.stray_answer &&
            starts_an_answer(reader.rest, &reader.rating.answer_syntax,
                             reader.rating.answer_values))
            reader.stray_answer = span_trim_start(line.text, " \t").data;
        if (line.kind == LINE_DATA) {
            take_block(&reader);
            reader.below_example = false;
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
        if (line.kind >= LINE_LABEL)
            reader.below_example = line.label.kind == LABEL_EXAMPLE && line.label.digits.len > 0;
    }
    close_example(&reader);
    report_broken_promise(&reader);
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

/* Returns the tag that makes TEXT a web page, or that has a sample in it; or an empty span. */
static struct span find_html(struct span text)
{
    const struct span start = span_trim_start(text, " \t\n");
    if (span_starts_with_nocase(start, "<!doctype html") || span_starts_with_nocase(start, "<html"))
        return (struct span){start.data, 1};
    for (struct span rest = text, before; span_split(&rest, '<', &before) && rest.len > 0;) {
        if (!span_starts_with_nocase(rest, "pre>") && !span_starts_with_nocase(rest, "pre "))
            continue;
        const struct span tag = {rest.data - 1, 1};
        /* Skip this tag and any that follow it at once, such as <code>. */
        while (span_split(&rest, '>', &before) && span_starts_with(rest, "<"))
            ;
        if (rest.len > 0 && is_digit(rest.data[0]))
            return tag;
    }
    return (struct span){text.data, 0};
}

void examples_find(const struct text *text, const struct example_rules *rules,
                   struct examples *examples)
{
    struct example_reader reader = {text, rules, examples, .rest = text->all};
    reader.start = text->all.data;
    reader.rating.answer_values = 1;
    *examples = (struct examples){.items = examples->items};
    if (may_have_words(text->all)) {
        const struct span html = find_html(text->all);
        if (html.len > 0)
            add_example(&reader, html, "found HTML, which is not read; save the page as text", 0);
        else if (!read_examples(reader, false))
            read_examples(reader, true);
    }
    if (examples->count == 0)
        add_example(&reader, text_with_syntax(text, rules->syntax).data, NULL, 0);
    drop_repeats(examples);
}

const char *example_find_another(struct span rest, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(&rest, syntax, &line);)
        if (line.label.kind >= LABEL_INPUT &&
            (line.label.rest.len == 0 ? line_first_content(rest, syntax).is_plain
                                      : line_inline_input(&line, syntax) != NULL))
            return line.text.data;
    return NULL;
}
