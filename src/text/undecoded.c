#include "text/undecoded.h"

#include "text/decode.h"
#include "text/scan.h"
#include "text/utf8.h"

/* Returns what follows the last byte of LINE that is not ASCII. */
static struct span ascii_tail(struct span line)
{
    size_t start = line.len;
    while (start > 0 && !is_wide(line.data[start - 1]))
        start--;
    return span_skip(line, start);
}

/* A label has only known words, so the first word that is not known must be the undecoded one. */
static bool may_be_a_label(const struct text_line *line)
{
    if (line->is_comment || utf8_is_valid(line->text))
        return false;
    struct span rest = span_trim_start(line->label.rest, " \t*_`~-=>/.([");
    struct span word;
    return scan_word(&rest, &word) && ascii_tail(word).len < word.len;
}

static bool ends_with_a_number(struct span line)
{
    line = span_trim_end(line, " \t*`.");
    return line.len > 0 && is_digit(line.data[line.len - 1]);
}

static bool starts_with_data(struct span text, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(&text, syntax, &line);)
        if (line.kind >= LINE_LABEL)
            return line.is_plain;
    return false;
}

static bool refuse(const struct text *text, const struct text_line *line, struct diag *diag)
{
    return diag_fail(diag, text_position(text, line->text.data),
                     "this line may be a label, but the file is not UTF-8; " ENCODING_ADVICE);
}

bool undecoded_check_examples(const struct text *text, const struct examples *examples,
                              const struct data_syntax *syntax, struct diag *diag)
{
    if (!examples->first_data)
        return true;
    struct span rest = span_between(examples->first_data, span_end(text->all));
    size_t above = 0; /* the number of examples that start above the line */
    for (struct text_line line; line_take(&rest, syntax, &line);) {
        if (!may_be_a_label(&line))
            continue;
        while (above < examples->count && examples->items[above].input.data <= line.text.data)
            above++;
        const bool lacks_output = above > 0 && !examples->items[above - 1].output.data;
        if (lacks_output || ends_with_a_number(line.text) || starts_with_data(rest, syntax))
            return refuse(text, &line, diag);
    }
    return true;
}

bool undecoded_check_values(const struct text *text, struct diag *diag)
{
    struct span rest = text->all;
    for (struct text_line line; line_take(&rest, &text->syntax, &line);)
        if (may_be_a_label(&line))
            return refuse(text, &line, diag);
    return true;
}

void undecoded_strip(struct span text, struct buf *out)
{
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_add(out, span_trim_start(ascii_tail(line), ":"));
        buf_add_char(out, '\n');
    }
}
