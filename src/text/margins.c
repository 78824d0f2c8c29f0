/*
 * A run is a sequence of lines that start with the same mark, apart from any empty lines. Whether
 * the mark is a margin depends on what else it could be:
 *
 *     mark          could also be           is a margin if
 *     > and //      nothing                 the run has any text
 *     #             a light or a comment    some run with this mark has an example and its answer
 *     any other     a light                 the run has a word or a number that lights cannot form
 *
 * A mark on only some lines of a block of data is not a margin: those lines may be commented out.
 */
#include "text/margins.h"

struct run {
    struct span mark;
    struct span lines;
    struct span above; /* the line just above it */
    struct span below;
};

/* Returns the mark that LINE starts with, or an empty span. */
static struct span mark_of(struct span line)
{
    enum { LONGEST = 3 };
    line = span_trim_start(line, " \t");
    const struct span none = {line.data, 0};
    if (line.len == 0 || is_digit(line.data[0]) || !strchr("!\"#%&'*-/:;>@\\", line.data[0]))
        return none;
    const struct span after = span_trim_start(line, (char[]){line.data[0], '\0'});
    const struct span mark = span_between(line.data, after.data);
    /* A single dash may be a minus sign. */
    if (mark.len > LONGEST || span_equal(mark, span_of("-")))
        return none;
    static const char *const need_no_space[] = {"//", ">", "%", "\"\"\"", "'''"};
    for (size_t i = 0; i < COUNT_OF(need_no_space); i++)
        if (span_starts_with(mark, need_no_space[i]))
            return mark;
    return after.len == 0 || strchr(" \t", after.data[0]) ? mark : none;
}

static struct span after_mark(struct span line)
{
    return span_between(span_end(mark_of(line)), span_end(line));
}

/* Takes the next run from REST. */
static bool take_run(struct span *rest, struct run *run)
{
    struct span line = span_of("");
    struct span above;
    do {
        above = line;
        if (!span_split(rest, '\n', &line))
            return false;
    } while (mark_of(line).len == 0);
    *run = (struct run){mark_of(line), line, above, span_of("")};
    for (struct span ahead = *rest; span_split(&ahead, '\n', &line);) {
        if (span_only_has(line, " \t"))
            continue;
        if (!span_equal(mark_of(line), run->mark))
            break;
        run->lines = span_between(run->lines.data, span_end(line));
        *rest = ahead;
    }
    struct span ahead = *rest;
    span_split(&ahead, '\n', &run->below);
    return true;
}

/* Whether LINE has data in it. A word is data if it is all that follows an output label. */
static bool has_data(const struct text_line *line, enum line_kind above,
                     const struct data_syntax *syntax)
{
    if (line->kind == LINE_OUTPUT_LABEL)
        return count_words(line->label.rest) == 1 || line_is_plain_data(line->label.rest, syntax);
    if (above == LINE_OUTPUT_LABEL && count_words(line->text) == 1)
        return true;
    return line->is_plain || line_inline_input(line, syntax);
}

/* Whether RUN has a label and two blocks of data, of which the second is not rows of lights. */
static bool has_example(const struct run *run, const struct data_syntax *syntax)
{
    bool has_label = false;
    size_t blocks = 0;
    enum line_kind above = LINE_BLANK;
    for (struct span rest = run->lines, whole; span_split(&rest, '\n', &whole);) {
        struct span text = after_mark(whole);
        for (struct text_line line; line_take(&text, syntax, &line);) {
            if (line.kind < LINE_LABEL)
                continue;
            has_label |= line.label.kind >= LABEL_INPUT;
            if (has_data(&line, above, syntax)) {
                blocks += line.kind != LINE_DATA || above != LINE_DATA;
                if (has_label && blocks >= 2 && line_is_comment(whole, syntax))
                    return true;
            }
            above = line.kind;
        }
    }
    return false;
}

static bool hash_is_a_margin(struct span text, const struct data_syntax *syntax)
{
    for (struct run run; take_run(&text, &run);)
        if (run.mark.data[0] == '#' && has_example(&run, syntax))
            return true;
    return false;
}

static bool cannot_be_lights(struct span line)
{
    for (size_t i = 0; i < line.len; i++)
        if (line.data[i] >= '2' && line.data[i] <= '9')
            return true;
    return line_opens_with_prose(line);
}

static bool has_text(const struct run *run)
{
    const bool may_be_a_light = !strchr(">/", run->mark.data[0]);
    for (struct span rest = run->lines, line; span_split(&rest, '\n', &line);)
        if (may_be_a_light ? cannot_be_lights(line) : !span_only_has(after_mark(line), " \t"))
            return true;
    return false;
}

/* Whether the line INSIDE a run and its neighbour OUTSIDE are parts of one block of data. */
static bool are_one_block(struct span inside, struct span outside, const struct data_syntax *syntax)
{
    return line_is_plain_data(outside, syntax) && !line_is_delimiter(outside) &&
           line_is_plain_data(after_mark(inside), syntax);
}

static bool splits_data(const struct run *run, const struct data_syntax *syntax)
{
    struct span rest = run->lines;
    struct span first;
    span_split(&rest, '\n', &first);
    struct span last = first;
    for (struct span line; span_split(&rest, '\n', &line);)
        last = line;
    return are_one_block(first, run->above, syntax) || are_one_block(last, run->below, syntax);
}

/* Blanks the marks of RUN in COPY, which has the same bytes as the TEXT that RUN is in. */
static void blank(const struct run *run, struct span text, char *copy)
{
    for (struct span rest = run->lines, line; span_split(&rest, '\n', &line);) {
        const struct span mark = mark_of(line);
        memset(copy + (mark.data - text.data), ' ', mark.len);
    }
}

/* Blanks the outermost margins, and returns whether there were any. */
static bool blank_one_level(struct text *text, const struct data_syntax *syntax, struct buf *store)
{
    const struct span all = text->all;
    const bool hash_is_margin = memchr(all.data, '#', all.len) && hash_is_a_margin(all, syntax);
    bool found = false;
    struct span rest = all;
    for (struct run run; take_run(&rest, &run);) {
        if (run.mark.data[0] == '#' && !hash_is_margin)
            continue;
        if (!has_text(&run) || splits_data(&run, syntax))
            continue;
        if (text->all.data != store->data) {
            buf_clear(store);
            buf_add(store, all);
            text->all.data = text->data.data = store->data;
        }
        blank(&run, all, store->data);
        found = true;
    }
    return found;
}

void text_blank_margins(struct text *text, struct data_syntax syntax, struct buf *store)
{
    enum { MAX_LEVELS = 8 }; /* each level is a pass over the text */
    /* Most files are only numbers, which have a margin on every line or on none. */
    if (mark_of(span_trim_start(text->all, " \t\n")).len == 0 && !may_have_words(text->all))
        return;
    for (size_t level = 0; level < MAX_LEVELS; level++)
        if (!blank_one_level(text, &syntax, store))
            return;
}
