/*
 * Statements have no fixed format, so the reader works from labels (text/lines.h) and from what the
 * solvers make of each block of data (struct data_rating). Its aim is that nothing goes unchecked:
 * a case or an answer that it cannot place becomes an example with a fault, and is never skipped.
 *
 * It goes through the lines once. A line of data starts a block, which runs to the next label,
 * delimiter or prose. What the block is depends on the label above it and on what is below it:
 *
 *     above                below              the block is
 *     "Input", "Test 2"    anything           an example, unless it is not like data at all
 *     "Input (easy)"       an output          an example, if it is like a case
 *     no label             an output          an error if it is like a case, unless it comes first
 *     no label             anything else      an error if it has a case in it; otherwise prose
 *
 * Between blocks, the reader remembers three things:
 *
 *     The label in force, which chooses the row above. Prose, an output label or a block ends it.
 *
 *     Whether the last example is open, which means that it has no output yet. Some statements put
 *     prose between an input and its output, so it stays open until an output, the next input label
 *     or the next example. If it closes with no output although a line below it looked like an
 *     answer, that answer probably has a label that we do not know, which is a fault.
 *
 *     A promise: a label such as "Sample Input 2", which says that a case follows. The next example
 *     keeps it. If another sample or the end comes first, the case was lost, which is a fault.
 *
 * If that finds no example, the text is a bare case, and is read again with its first block as one.
 * A text with only numbers cannot have labels, so it is taken as a bare case without being read.
 */
#include "text/examples.h"

#include "base/alloc.h"
#include "base/set.h"
#include "text/scan.h"

#include <assert.h>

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
    bool below_example;        /* the last line was a label such as "Example 2" */
    bool input_expected;       /* an input label has had no example yet */
    bool output_expected;      /* the last example is open */
    const char *case_above;    /* a block just above the label that is like a case, or NULL */
    struct data_rating rating; /* of the last example */
    bool has_example;
    size_t searched; /* how many bytes have been parsed in search of cases outside the examples */

    /* What will be an error unless the text goes on to explain it. */
    struct text_line promise; /* the label of a sample that has had no case yet; or a blank line */
    const char *stray_answer; /* below the last example, which has had no output yet; or NULL */
};

/* A line of # is a rule across the page, unless the same line follows it twice, as lights do. */
static bool starts_lit_rows(const struct text_line *line, struct span below)
{
    if (line->kind != LINE_BLANK || span_count(line->text, '#') == 0)
        return false;
    struct span next;
    for (int repeats = 0; repeats < 2; repeats++)
        if (!span_split(&below, '\n', &next) || !span_equal(next, line->text))
            return false;
    return true;
}

/* Takes the next line from REST. The parser of a bare case tells rules from lights itself. */
static bool take_line(const struct example_reader *reader, struct span *rest,
                      struct text_line *line)
{
    if (!line_take(rest, &reader->rules->syntax, line))
        return false;
    if (!reader->bare && starts_lit_rows(line, *rest)) {
        line->kind = LINE_DATA;
        line->is_plain = true;
    }
    return true;
}

/* Recording examples and faults */

static struct example *last_example(const struct example_reader *reader)
{
    assert(reader->examples->count > 0);
    return &reader->examples->items[reader->examples->count - 1];
}

/* The example after the limit is a fault that says so, and the rest of the text is dropped. */
static bool is_past_limit(const struct example_reader *reader)
{
    assert(reader->examples->count <= MAX_EXAMPLES + 1);
    return reader->examples->count > MAX_EXAMPLES;
}

/* Ends the search for the last example's output. */
static void close_example(struct example_reader *reader)
{
    if (reader->output_expected && reader->stray_answer) {
        struct example *last = last_example(reader);
        assert(!last->fault);
        assert(!last->output.data);
        last->fault = "found what may be an answer with no known label; put 'Output' above it";
        last->fault_at = reader->stray_answer;
    }
    reader->output_expected = false;
    reader->stray_answer = NULL;
}

static void add_example(struct example_reader *reader, struct span input, const char *fault,
                        bool may_repeat)
{
    struct examples *examples = reader->examples;
    if (is_past_limit(reader))
        return;
    close_example(reader);
    if (examples->count == MAX_EXAMPLES) {
        fault = "the file has more than the limit of 1,000 examples";
        reader->rest.len = 0;
        may_repeat = false;
    }
    const struct line_start above =
        examples->count > 0 ? last_example(reader)->line : (struct line_start){0};
    examples->items = array_grow(examples->items, examples->count, sizeof *examples->items);
    examples->items[examples->count++] = (struct example){
        input, .fault = fault, .fault_at = span_trim_start(input, " \t\n").data,
        .may_repeat = may_repeat, .line = text_line_start(reader->text, input.data, above)};
    reader->promise.kind = LINE_BLANK;
    reader->output_expected = !fault;
    reader->input_expected = false;
    reader->has_example |= !fault;
}

static void add_fault(struct example_reader *reader, struct span text, const char *fault)
{
    add_example(reader, text, fault, false);
}

/* drop_repeats() can excuse a case, but not one that has an answer of its own. */
static void add_stray_case(struct example_reader *reader, struct span text, bool is_answered)
{
    add_example(reader, text, outside_any_example, !is_answered);
}

/* Gives OUTPUT to the last example, and goes on reading below it. */
static void add_output(struct example_reader *reader, struct span output)
{
    if (is_past_limit(reader))
        return;
    struct example *last = last_example(reader);
    assert(!last->output.data);
    last->output = output;
    reader->rest = span_between(span_end(output), span_end(reader->rest));
    reader->output_expected = false;
}

/* Whether LINE is like "Sample Input" or "Input 2". A mere "Input" may describe the format. */
static bool promises_a_sample(const struct text_line *line)
{
    if (line->kind != LINE_LABEL || line->label.kind != LABEL_INPUT)
        return false;
    if (!label_is_alone(&line->label))
        return false;
    return line->label.names_example || line->label.digits.len > 0;
}

static void report_broken_promise(struct example_reader *reader)
{
    if (reader->promise.kind != LINE_BLANK)
        add_fault(reader, reader->promise.text, "found no case below this sample's label");
}

/* Finding where a block ends */

static struct data_rating rate(const struct example_reader *reader, const char *start,
                               const char *end)
{
    const struct text block = {reader->text->all, span_between(start, end),
                               .syntax = reader->rules->syntax};
    return reader->rules->rate(&block, reader->rules->context);
}

/* The lines of a block that have been read so far. */
struct block_lines {
    size_t count;
    size_t plain;
    size_t count_at_comment; /* what COUNT was at the last comment that looked like a label */
    const char *buttons;     /* where the lines after the last data start to be buttons; or NULL */
};

/* A comment such as "# answer" can be inside a case. It is a label only after a complete one. */
static bool comment_ends_block(const struct example_reader *reader, const struct block_lines *lines,
                               const struct text_line *line)
{
    /* Rating parses the block, so it is done only while that is short and only if it has grown. */
    if (lines->count == lines->count_at_comment || lines->count > MAX_LINES_OF_A_CASE)
        return false;
    if (reader->bare && line->kind != LINE_OUTPUT_LABEL)
        return false;
    if (lines->buttons)
        return true;
    const struct data_rating rating = rate(reader, reader->start, line->text.data);
    if (line->label.kind == LABEL_OUTPUT)
        return rating.likeness >= READABLE_CASE;
    /* Numbers in a statement's prose, such as its limits, are not the start of a case. */
    if (rating.likeness == UNLIKE_A_CASE && reader->label == NO_LABEL)
        return reader->examples->first_data || promises_a_sample(line);
    return rating.likeness == WHOLE_CASE;
}

/* Prose between an example's rows is a mistake in it, or a label that is not known. */
static bool prose_ends_block(const struct example_reader *reader, struct span below)
{
    if (reader->bare)
        return false;
    if (reader->label != INPUT_LABEL)
        return true;
    return !line_first_content(below, &reader->rules->syntax).is_plain;
}

static bool ends_block(const struct example_reader *reader, const struct block_lines *lines,
                       const struct text_line *line, struct span below)
{
    if (line->kind < LINE_LABEL)
        return false;
    if (line->is_comment)
        return comment_ends_block(reader, lines, line);
    if (line->kind == LINE_PROSE)
        return prose_ends_block(reader, below);
    /* In a bare case, a label is a mistake or the text of a button, unless it starts a sample. */
    if (line->kind == LINE_LABEL)
        return !reader->bare || promises_a_sample(line);
    return line->kind == LINE_OUTPUT_LABEL || line->kind == LINE_DELIMITER;
}

static bool could_be_button(const struct text_line *line)
{
    if (line->kind == LINE_LABEL)
        return line->label.rest.len == 0;
    return line->kind == LINE_BUTTON;
}

static void count_line(struct block_lines *lines, const struct text_line *line)
{
    if (line->kind < LINE_BUTTON)
        return;
    if (line->is_comment) {
        lines->count_at_comment = lines->count;
    } else if (!could_be_button(line)) {
        lines->buttons = NULL;
        lines->count++;
        lines->plain += line->is_plain;
    } else if (!lines->buttons) {
        lines->buttons = line->text.data;
    }
}

struct data_block {
    struct span text;
    struct data_rating rating;
    bool is_plain;      /* at least half of its lines are */
    struct span output; /* what is under an output label just below it */
    enum { NO_OUTPUT, LABEL_ONLY, OUTPUT_WITH_DATA } below;
};

static void find_output(const struct example_reader *reader, struct data_block *block)
{
    const struct data_syntax *syntax = &block->rating.answer_syntax;
    struct span rest = reader->rest;
    const struct text_line next = line_take_content(&rest, &reader->rules->syntax);
    if (next.kind != LINE_OUTPUT_LABEL)
        return;
    block->output = example_output_of(&next, rest, syntax, block->rating.answer_values);
    if (line_first_content(block->output, syntax).kind == LINE_DATA)
        block->below = OUTPUT_WITH_DATA;
    else if (!next.is_comment)
        block->below = LABEL_ONLY;
}

/* Reads a block of data up to the line that ends it, and looks ahead for its output. */
static struct data_block read_block(struct example_reader *reader)
{
    assert(reader->start <= reader->rest.data);
    struct block_lines lines = {0};
    struct span below = reader->rest;
    for (struct text_line line; take_line(reader, &below, &line);) {
        if (ends_block(reader, &lines, &line, below))
            break;
        count_line(&lines, &line);
        reader->rest = below;
    }
    assert(lines.count > 0);
    const char *const end = lines.buttons ? lines.buttons : reader->rest.data;
    struct data_block block = {
        .text = span_between(reader->start, end),
        .rating = rate(reader, reader->start, end),
        .is_plain = 2 * lines.plain >= lines.count,
    };
    /* A table just above the label belongs to a case that lacks one, and must not be dropped. */
    const bool lacks_table = block.rating.likeness == READABLE_CASE && reader->label != NO_LABEL;
    if (lacks_table && reader->case_above)
        block.text = span_between(reader->case_above, end);
    find_output(reader, &block);
    return block;
}

/* Looking for cases outside the examples */

static bool has_answer_below(const struct example_reader *reader, struct span text,
                             const struct data_rating *rating)
{
    const struct span below = span_between(span_end(text), span_end(reader->text->all));
    return answer_follows(below, &rating->answer_syntax, rating->answer_values);
}

/*
 * Reports TEXT if it is a whole case. Without its table, a case may be a figure, so it counts only
 * if ANY_CASE is set and its answer follows it.
 */
static bool report_if_case(struct example_reader *reader, struct span text, bool any_case)
{
    const struct data_rating rating = rate(reader, text.data, span_end(text));
    if (rating.likeness < (any_case ? READABLE_CASE : WHOLE_CASE))
        return false;
    const bool is_answered = has_answer_below(reader, text, &rating);
    if (!is_answered && rating.likeness != WHOLE_CASE)
        return false;
    add_stray_case(reader, text, is_answered);
    return true;
}

/* Reports the shortest case that TEXT starts with. Returns whether it reported anything. */
static bool report_case_at(struct example_reader *reader, struct span text, bool any_case)
{
    struct span rest = text;
    struct text_line line;
    for (size_t lines = 0; lines < MAX_LINES_OF_A_CASE; lines++) {
        if (!line_take(&rest, &reader->rules->syntax, &line))
            return false;
        if (line.kind == LINE_DATA && !line.is_plain)
            return false;
        if (!line_is_plain_data(line.text, &reader->rules->syntax))
            continue;
        const struct span candidate = span_between(text.data, rest.data);
        reader->searched += candidate.len;
        if (reader->searched > MAX_SEARCHED) {
            add_fault(reader, text,
                      "too much data is outside any example to look for cases in it; remove it");
            reader->rest.len = 0;
            return true;
        }
        if (report_if_case(reader, candidate, any_case))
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
    for (struct span rest = block; take_line(reader, &rest, &line);) {
        if (line.kind == LINE_BLANK)
            continue;
        const bool starts_paragraph = !below_data || start < line.text.data;
        if (line.is_plain && starts_paragraph) {
            if (report_case_at(reader, span_between(start, span_end(block)), !below_data))
                return;
        }
        start = rest.data;
        below_data = line.is_plain;
    }
}

/* Deciding what a block is */

static bool is_like_a_case(const struct data_block *block)
{
    return block->rating.likeness >= LIKE_A_CASE;
}

static bool is_answered_case(const struct data_block *block)
{
    return is_like_a_case(block) && block->below == OUTPUT_WITH_DATA;
}

/* This is the table at the top of the file. */
static bool is_example(const struct example_reader *reader, const struct data_block *block)
{
    if (reader->bare)
        return true;
    if (reader->label == INPUT_LABEL)
        return is_like_a_case(block) || block->is_plain;
    if (!is_answered_case(block))
        return false;
    return reader->label == LOOSE_LABEL || !reader->examples->first_data;
}

static void accept_block(struct example_reader *reader, const struct data_block *block)
{
    reader->rating = block->rating;
    add_example(reader, block->text, NULL, false);
    /* A label with no data below it still gives an output, which is then reported as malformed. */
    if (block->below != NO_OUTPUT)
        add_output(reader, block->output);
}

static void reject_block(struct example_reader *reader, const struct data_block *block)
{
    if (is_answered_case(block)) {
        add_fault(reader, block->text, outside_any_example);
        add_output(reader, block->output);
    } else if (block->rating.likeness == WHOLE_CASE) {
        add_stray_case(reader, block->text, has_answer_below(reader, block->text, &block->rating));
    } else {
        report_case_in(reader, block->text);
    }
    if (is_like_a_case(block))
        reader->case_above = block->text.data;
}

static void take_block(struct example_reader *reader)
{
    const struct data_block block = read_block(reader);
    reader->case_above = NULL;
    if (is_example(reader, &block))
        accept_block(reader, &block);
    else
        reject_block(reader, &block);
    if (!reader->examples->first_data)
        reader->examples->first_data = block.text.data;
    reader->start = reader->rest.data;
    reader->label = NO_LABEL;
    reader->below_example = false;
    reader->bare = false;
}

/* The lines between blocks */

/* Other output labels are taken for prose, such as a description of the output's format. */
static bool may_label_an_output(const struct example_reader *reader, const struct text_line *line)
{
    if (reader->bare)
        return false;
    if (reader->output_expected || reader->input_expected)
        return true;
    return reader->examples->count > 0 && line->label.rest.len == 0;
}

/* An output that is apart from its input belongs to the last example, if that has none. */
static void take_output_label(struct example_reader *reader, const struct text_line *line)
{
    if (!may_label_an_output(reader, line))
        return;
    const struct data_syntax *syntax = &reader->rating.answer_syntax;
    const struct span output =
        example_output_of(line, reader->rest, syntax, reader->rating.answer_values);
    const struct text_line first = line_first_content(output, syntax);
    const bool is_mistyped = first.kind == LINE_DATA && reader->output_expected;
    if (!first.is_plain && !is_mistyped) {
        report_broken_promise(reader);
        return;
    }
    if (!reader->output_expected)
        add_fault(reader, line->text, "found an output with no input that a solver recognises");
    add_output(reader, output);
}

static bool numbers_differ(struct span a, struct span b)
{
    if (a.len == 0 || b.len == 0)
        return false;
    return !span_equal(a, b);
}

/* Two labels, such as a heading and a caption, belong to one sample unless their numbers differ. */
static void take_promise(struct example_reader *reader, const struct text_line *line)
{
    const struct span earlier = reader->promise.label.digits;
    if (numbers_differ(earlier, line->label.digits))
        report_broken_promise(reader);
    if (reader->promise.kind == LINE_BLANK || earlier.len == 0)
        reader->promise = *line;
}

static bool makes_promise(const struct example_reader *reader, const struct text_line *line)
{
    if (reader->bare)
        return false;
    if (promises_a_sample(line))
        return true;
    /* "Example 2" and then "Input" say as much as "Sample Input 2". */
    const bool is_only_input = line->label.kind == LABEL_INPUT && line->label.rest.len == 0;
    return is_only_input && reader->below_example;
}

/* Whether LABEL is like "Input" or "Test 2", and not like "Examples" or "Input (easy)". */
static bool announces_input(const struct label *label)
{
    if (label->rest.len > 0)
        return false;
    return label->kind == LABEL_INPUT || label->digits.len > 0;
}

static void take_input_label(struct example_reader *reader, const struct text_line *line)
{
    const char *const inline_input = line_inline_input(line, &reader->rules->syntax);
    if (makes_promise(reader, line))
        take_promise(reader, line);
    if (inline_input || announces_input(&line->label)) {
        reader->label = INPUT_LABEL;
        close_example(reader);
    } else if (line->label.rest.len > 0 || reader->label == NO_LABEL) {
        reader->label = LOOSE_LABEL;
    }
    if (line->label.kind == LABEL_INPUT)
        reader->input_expected = true;
    if (inline_input)
        reader->rest = span_between(inline_input, span_end(reader->rest));
}

static void take_line_between_blocks(struct example_reader *reader, const struct text_line *line)
{
    assert(line->kind != LINE_DATA);
    if (line->kind == LINE_PROSE || line->kind == LINE_OUTPUT_LABEL) {
        reader->label = NO_LABEL;
        reader->case_above = NULL;
    }
    if (line->kind == LINE_LABEL)
        take_input_label(reader, line);
    if (line->kind == LINE_OUTPUT_LABEL)
        take_output_label(reader, line);
    if (line->kind >= LINE_BUTTON)
        reader->start = reader->rest.data;
    if (line->kind >= LINE_LABEL)
        reader->below_example = line->label.kind == LABEL_EXAMPLE && line->label.digits.len > 0;
}

/* Remembers the first LINE below an open example that looks like its answer. */
static void note_stray_answer(struct example_reader *reader, const struct text_line *line)
{
    if (!reader->output_expected || reader->stray_answer)
        return;
    if (starts_an_answer(reader->rest, &reader->rating.answer_syntax, reader->rating.answer_values))
        reader->stray_answer = span_trim_start(line->text, " \t").data;
}

/* The whole text */

/* Returns whether it found an example that is not a fault. */
static bool read_examples(struct example_reader reader, bool bare)
{
    *reader.examples = (struct examples){.items = reader.examples->items};
    reader.bare = bare;
    struct text_line line;
    for (struct span below = reader.rest; take_line(&reader, &below, &line); below = reader.rest) {
        note_stray_answer(&reader, &line);
        if (line.kind == LINE_DATA) {
            take_block(&reader);
        } else {
            reader.rest = below;
            take_line_between_blocks(&reader, &line);
        }
    }
    close_example(&reader);
    report_broken_promise(&reader);
    return reader.has_example;
}

/* Without a label of an input or an output, no block can be an example. */
static bool has_a_label(struct span text, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(&text, syntax, &line);) {
        if (line.kind == LINE_OUTPUT_LABEL)
            return true;
        if (line.kind != LINE_LABEL)
            continue;
        if (announces_input(&line.label) || line_inline_input(&line, syntax))
            return true;
    }
    return false;
}

static bool is_unanswered_stray_case(const struct example *item)
{
    return item->may_repeat && !item->output.data;
}

/* Returns the case of ITEM in its one form, which is kept in SCRATCH. */
static struct span case_of(const struct example_reader *reader, const struct example *item,
                           struct buf *scratch)
{
    const struct text block = {reader->text->all, item->input, .syntax = reader->rules->syntax};
    buf_clear(scratch);
    reader->rules->print(&block, reader->rules->context, scratch);
    return buf_span(scratch);
}

/* An explanation can repeat the case of an example, and that leaves nothing unchecked. */
static void drop_repeats(const struct example_reader *reader)
{
    struct examples *examples = reader->examples;
    bool has_strays = false;
    for (size_t i = 0; i < examples->count; i++)
        has_strays |= is_unanswered_stray_case(&examples->items[i]);
    if (!has_strays || !reader->rules->print)
        return;
    struct set cases = {0};
    struct buf scratch = {0};
    for (size_t i = 0; i < examples->count; i++)
        if (!examples->items[i].fault)
            set_add(&cases, case_of(reader, &examples->items[i], &scratch), 0, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < examples->count; i++) {
        const struct example item = examples->items[i];
        if (is_unanswered_stray_case(&item) && set_find(&cases, case_of(reader, &item, &scratch)))
            continue;
        examples->items[kept++] = item;
    }
    examples->count = kept;
    buf_free(&scratch);
    set_free(&cases);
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
            add_fault(&reader, html, "found HTML, which is not read; save the page as text");
        else if (!has_a_label(text->all, &rules->syntax) || !read_examples(reader, false))
            read_examples(reader, true);
    }
    if (examples->count == 0)
        add_example(&reader, text_with_syntax(text, rules->syntax).data, NULL, false);
    drop_repeats(&reader);
    assert(examples->count > 0);
}

static bool labels_data(const struct text_line *line, struct span below,
                        const struct data_syntax *syntax)
{
    if (line->label.kind < LABEL_INPUT)
        return false;
    if (line->label.rest.len == 0)
        return line_first_content(below, syntax).is_plain;
    return line_inline_input(line, syntax) != NULL;
}

const char *example_find_another(struct span rest, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(&rest, syntax, &line);)
        if (labels_data(&line, rest, syntax))
            return line.text.data;
    return NULL;
}
