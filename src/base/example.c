/*
 * Pages differ in all but the order of the parts:
 *
 *     Sample Input 1      titles, which lines.c passes over
 *     1 2 3               the input
 *     Copy                buttons and rules, dropped
 *     Sample Output 1     the label
 *     6                   the output
 *     Explanation         from a heading or a closing fence on, nothing is read,
 *     1 + 2 + 3 = 6       but a second example there must not go unchecked in silence
 */
#include "base/example.h"

#include "base/label.h"
#include "base/scan.h"

/* Nearly every file has no letter at all, and needs no more than this look. */
static bool may_have_words(struct span text)
{
    unsigned all = 0;
    for (size_t i = 0; i < text.len; i++)
        all |= (uint8_t)text.data[i];
    return all >= '@';
}

/* LINE from its first word that is not plain data. */
static struct span after_data(struct span line, const struct dialect *dialect)
{
    for (struct span word; scan_word(&line, &word);)
        if (!line_is_plain_data(word, dialect))
            return span_between(word.data, span_end(line));
    return line;
}

/* A comment is a label only if it says nothing else; a Markdown heading has more than one #. */
static bool is_output_label(struct span line)
{
    const struct label label = label_read(line);
    line = span_trim_start(line, " \t");
    const bool remark = span_starts_with_nocase(line, "#") && !span_starts_with_nocase(line, "##");
    return label.kind == LABEL_OUTPUT && (label.rest.len == 0 || !remark);
}

/* LINE from the label of an output, which may follow data; or nothing. */
static struct span from_output_label(struct span line, const struct dialect *dialect)
{
    if (is_output_label(line))
        return line;
    const struct span rest = after_data(line, dialect);
    const bool found = !line_is_comment(line, dialect) && !span_starts_with_nocase(rest, "#") &&
                       is_output_label(rest);
    return (struct span){rest.data, found ? rest.len : 0};
}

/* A button's text or a rule, such as a page has below a block. */
static bool is_furniture(struct span line, const struct dialect *dialect)
{
    const struct label label = label_read(line);
    return (label.kind == LABEL_OTHER || span_only_has(line, "=-* \t")) &&
           span_only_has(label.rest, "=-* \t") && line_is_title(line, dialect);
}

static void end_at(struct text *text, const char *end)
{
    text->all = span_between(text->all.data, end);
    text->data = span_between(text->data.data, end);
}

struct span example_split(struct text *text)
{
    const char *const end = span_end(text->data);
    const char *furniture = NULL; /* where the latest run of it starts */
    struct span rest = {text->data.data, may_have_words(text->data) ? text->data.len : 0};
    for (struct span line; span_split(&rest, '\n', &line);) {
        const struct span label = from_output_label(line, &text->dialect);
        if (label.len > 0) {
            end_at(text, furniture && label.data == line.data ? furniture : label.data);
            return span_between(label.data, end);
        }
        if (line_is_blank(line) || line_is_fence(line))
            continue;
        if (!is_furniture(line, &text->dialect))
            furniture = NULL;
        else if (!furniture)
            furniture = line.data;
    }
    end_at(text, furniture ? furniture : end);
    return span_between(end, end);
}

struct span example_from_label(const struct text *text)
{
    const char *start = span_end(text->all);
    struct span titles = span_between(text->all.data, text->data.data);
    for (struct span line; span_split(&titles, '\n', &line);)
        if (is_output_label(line))
            start = line.data;
    return span_between(start, span_end(text->all));
}

static size_t count_words(struct span line)
{
    size_t count = 0;
    for (struct span word; scan_word(&line, &word);)
        count++;
    return count;
}

/* Whether LINE ends an output. Once that is WHOLE, prose needs no heading if it is set APART. */
static bool ends_output(struct span line, const struct dialect *dialect, bool whole, bool apart)
{
    if (line_is_comment(line, dialect))
        return whole;
    return line_is_fence(line) || line_is_title(line, dialect) ||
           (whole && apart && !line_is_plain_data(line, dialect));
}

/* Where the values on LINE stop: before "Explanation:", a full stop, or the end of `code`. */
static const char *end_of_values(struct span line, const struct dialect *dialect)
{
    struct span rest = after_data(line, dialect);
    struct span word;
    if (scan_word(&rest, &word) && span_ends_with_nocase(word, ":") && line_opens_with_prose(word))
        return word.data;
    const struct span bare = span_trim_end(line, " \t");
    const struct span values = span_trim_end(bare, "*`.");
    return span_end(values.len < bare.len ? values : line);
}

/* The output that TEXT starts with. */
static struct span output_at(struct span text, const struct dialect *dialect, size_t values)
{
    size_t seen = 0;
    bool apart = false;
    struct span rest = text;
    for (struct span line; span_split(&rest, '\n', &line); apart = line_is_blank(line)) {
        if (line_is_blank(line))
            continue;
        if (seen > 0 && ends_output(line, dialect, seen >= values, apart))
            return span_between(text.data, line.data);
        if (line_is_comment(line, dialect) || line_is_fence(line))
            continue;
        const char *const end = end_of_values(line, dialect);
        if (end < span_end(line))
            return span_between(text.data, end);
        seen += count_words(line);
    }
    return text;
}

/* TEXT from its first line that says anything. */
static struct span skip_furniture(struct span text, const struct dialect *dialect)
{
    struct span rest = text;
    for (struct span line; lines_next(&rest, dialect, &line);)
        if (!line_is_blank(line) && !is_furniture(line, dialect))
            return span_between(line.data, span_end(text));
    return rest;
}

static bool starts_with_data(struct span text, const struct dialect *dialect)
{
    struct span line;
    text = skip_furniture(text, dialect);
    return span_split(&text, '\n', &line) && !line_is_title(line, dialect);
}

/*
 * An explanation may well say "Output: 6", or show a grid again. Only data under a label, or some
 * lines of it above an output, are a sign of another example.
 */
static bool check_remainder(const struct text *text, struct span rest, struct diag *diag)
{
    enum { LINES_OF_A_CASE = 3 };
    const struct dialect *dialect = &text->dialect;
    size_t data_lines = 0;
    for (struct span line; span_split(&rest, '\n', &line);) {
        const struct label label = label_read(line);
        const bool opens_data = label.rest.len == 0 ? starts_with_data(rest, dialect)
                                                    : label.kind == LABEL_INPUT &&
                                                          line_is_plain_data(label.rest, dialect);
        if ((label.kind >= LABEL_INPUT && opens_data) ||
            (label.kind == LABEL_OUTPUT && data_lines >= LINES_OF_A_CASE))
            return diag_fail(diag, text_position(text, line.data),
                             "found a second example, wanted one case to a file");
        if (!line_is_blank(line) && !line_is_fence(line))
            data_lines = line_is_plain_data(line, dialect) ? data_lines + 1 : 0;
    }
    return true;
}

/* Where the output starts, on the line of LABEL or in what is BELOW it. */
static const char *output_start(struct label label, struct span below,
                                const struct dialect *dialect)
{
    const struct span shared = label.rest.len > 0 ? label.rest : label.number;
    const bool is_value = label.rest.len > 0 && !line_is_title(label.rest, dialect);
    if (is_value || (shared.len > 0 && !starts_with_data(below, dialect)))
        return shared.data;
    return skip_furniture(below, dialect).data;
}

bool example_find_output(struct text *text, size_t values, struct diag *diag)
{
    const char *const end = span_end(text->data);
    struct span below = text->data;
    struct span line = below;
    span_split(&below, '\n', &line);
    const char *const start = output_start(label_read(line), below, &text->dialect);
    text->data = output_at(span_between(start, end), &text->dialect, values);
    return check_remainder(text, span_between(span_end(text->data), end), diag);
}
