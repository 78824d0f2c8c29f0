#include "report/html/failure.h"

#include "report/html/page.h"
#include "report/html/picture.h"
#include "text/utf8.h"

#include <sys/param.h>

/*
 * Either answer can be huge: a million digits, or a flood of output. So only the lines around the
 * first difference are shown, and a long line is shown only around its own first difference:
 *
 *     …4934933[4]7215…   (1,000,000 characters)
 */

enum { LINES_BEFORE = 3, MAX_LINES = 10, BYTES_BEFORE = 60, MAX_BYTES = 160 };

/* A line this short is marked as a whole, because a shared start means little in 72 and 720. */
enum { SHORT_LINE = 12 };

/* Takes the next line of REST without its trailing space. Its data is NULL if there is none. */
static struct span next_line(struct span *rest)
{
    struct span line;
    return span_split(rest, '\n', &line) ? span_trim_end(line, " \t\r") : (struct span){0};
}

static struct span trimmed(struct span answer)
{
    return span_trim_end(answer, " \t\r\n");
}

static size_t count_lines(struct span answer)
{
    return answer.len > 0 ? span_count(answer, '\n') + 1 : 0;
}

static bool same_line(struct span a, struct span b)
{
    return a.data && b.data && span_equal(a, b);
}

static size_t equal_lines(const struct comparison *comparison)
{
    struct span right = trimmed(comparison->right);
    struct span other = trimmed(comparison->other);
    size_t count = 0;
    while (same_line(next_line(&right), next_line(&other)))
        count++;
    return count;
}

/* Returns the index of the first line that differs, or NO_LINE if the line counts differ. */
static size_t comparison_faulty_line(const struct comparison *comparison)
{
    const size_t lines = count_lines(trimmed(comparison->right));
    const size_t equal = equal_lines(comparison);
    return equal < lines && lines == count_lines(trimmed(comparison->other)) ? equal : NO_LINE;
}

/* Returns the start of the character that contains byte OFFSET of LINE. */
static const char *boundary(struct span line, size_t offset)
{
    return span_end(utf8_prefix(line, offset));
}

/* Adds LINE, marked from its first difference from OTHER. */
static void add_line(struct buf *out, struct span line, struct span other)
{
    const bool same = same_line(line, other);
    const bool partly = !same && other.data && MIN(line.len, other.len) > SHORT_LINE;
    const size_t common = partly ? span_common_prefix(line, other) : 0;
    const size_t skipped =
        MAX(line.len, other.len) > MAX_BYTES ? common - MIN(common, BYTES_BEFORE) : 0;
    const char *start = boundary(line, skipped);
    const char *end = boundary(line, skipped + MAX_BYTES);
    const char *difference = same ? end : boundary(line, common);
    markup(out, "<td>%s%.*s", start > line.data ? "…" : "",
           SPAN_ARGUMENTS(span_between(start, difference)));
    if (difference < end)
        markup(out, "<mark>%.*s</mark>", SPAN_ARGUMENTS(span_between(difference, end)));
    markup(out, "%s", end < span_end(line) ? "…" : "");
    if (line.len > 2 * (size_t)SHORT_LINE)
        markup(out, "<small>%s</small>", counted(utf8_length(line), "character").text);
    markup(out, "</td>");
}

static void add_cell(struct buf *out, struct span line, struct span other)
{
    if (line.len > 0)
        add_line(out, line, other);
    else
        markup(out, "<td><i>%s</i></td>", line.data ? "an empty line" : "nothing");
}

static void add_row(struct buf *out, const struct solver *solver, size_t index, struct span right,
                    struct span other)
{
    markup(out, same_line(right, other) ? "<tr>" : "<tr class=\"differs\">");
    if (solver && index < solver->answer_line_count)
        markup(out, "<th>%s</th>", solver->answer_lines[index]);
    else
        markup(out, "<th>line %zu</th>", index + 1);
    add_cell(out, right, other);
    add_cell(out, other, right);
    markup(out, "</tr>");
}

static void comparison_add(struct buf *out, const struct comparison *comparison)
{
    struct span right = trimmed(comparison->right);
    struct span other = trimmed(comparison->other);
    const size_t lines = MAX(count_lines(right), count_lines(other));
    const size_t equal = equal_lines(comparison);
    const size_t first = lines > MAX_LINES ? equal - MIN(equal, LINES_BEFORE) : 0;
    const size_t end = MIN(lines, first + MAX_LINES);
    markup(out, "<table class=\"answers\"><tr><th></th><th>Right answer</th><th>%s</th></tr>",
           comparison->other_title);
    for (size_t index = 0; index < end; index++) {
        const struct span right_line = next_line(&right);
        const struct span other_line = next_line(&other);
        if (index >= first)
            add_row(out, comparison->solver, index, right_line, other_line);
    }
    markup(out, "</table>");
    if (end < lines)
        markup(out, "<p class=\"aside\">And %s%s.</p>", comparison->other_cut ? "at least " : "",
               counted(lines - end, "more line").text);
    else if (comparison->other_cut)
        markup(out, "<p class=\"aside\">Only the start of the output was kept.</p>");
}

enum {
    MAX_LISTING_LINES = 40,
    LONGEST_LINE = 400,
    MAX_LISTING_BYTES = 4000,
    SHORT_EXPLANATION = 40
};

/* A paragraph of the explanation continues until a line starts with a capital letter. */
static struct span next_paragraph(struct span *rest)
{
    const char *start = rest->data;
    struct span line;
    do
        span_split(rest, '\n', &line);
    while (rest->len > 0 && rest->data[0] != '\n' && to_lower(rest->data[0]) == rest->data[0]);
    return span_between(start, span_end(line));
}

static bool has_a_long_line(struct span paragraph)
{
    enum { FITS_A_COLUMN = 50 };
    for (struct span line; span_split(&paragraph, '\n', &line);)
        if (line.len > FITS_A_COLUMN)
            return true;
    return false;
}

static void add_paragraphs(struct buf *out, struct span explanation)
{
    /* Indented lines are lists, which are narrow enough to stand side by side. */
    markup(out, span_contains_nocase(explanation, "\n ") ? "<div class=\"lists\">" : "<div>");
    while (explanation.len > 0) {
        const struct span paragraph = next_paragraph(&explanation);
        if (paragraph.len == 0)
            continue;
        markup(out, has_a_long_line(paragraph) ? "<p class=\"wide\">" : "<p>");
        markup_lines(out, paragraph);
        markup(out, "</p>");
    }
    markup(out, "</div>");
}

static void add_explanation(struct buf *out, const struct puzzle *puzzle)
{
    struct buf explanation = {0};
    puzzle->solver->explain(puzzle, (struct style){0}, &explanation);
    const size_t lines = span_count(buf_span(&explanation), '\n');
    if (lines > SHORT_EXPLANATION)
        markup(out, "<details class=\"working\"><summary>Explanation (%zu lines)</summary>", lines);
    else
        markup(out, "<div class=\"working\"><h4>Explanation</h4>");
    add_paragraphs(out, buf_span(&explanation));
    markup(out, lines > SHORT_EXPLANATION ? "</details>" : "</div>");
    buf_free(&explanation);
}

static void add_drawing(struct buf *out, const struct failure_view *view)
{
    struct drawing drawing = {0};
    const size_t faulty =
        view->answers.other_title ? comparison_faulty_line(&view->answers) : NO_LINE;
    view->puzzle->solver->draw(view->puzzle, faulty, &drawing);
    markup(out, "<div class=\"drawing\">");
    picture_add(out, &drawing);
    markup(out, "</div>");
    drawing_free(&drawing);
}

/* Adds LINE, with the word at COLUMN marked, unless that is 0. */
static void add_listing_line(struct buf *out, struct span line, size_t column)
{
    enum { COLUMNS_BEFORE = 40 };
    markup(out, column > 2 * (size_t)COLUMNS_BEFORE ? "…" : "");
    for (const bool far = column > 2 * (size_t)COLUMNS_BEFORE; far && column > COLUMNS_BEFORE;
         column--)
        line = span_skip(line, utf8_first(line).len);
    struct span rest = utf8_prefix(line, LONGEST_LINE);
    const bool cut = rest.len < line.len;
    if (column > 0) {
        while (--column > 0)
            rest = span_skip(rest, utf8_first(rest).len);
        struct span word = utf8_first(rest);
        while (word.len < rest.len && (uint8_t)rest.data[word.len] > ' ')
            word.len++;
        markup_lines(out, span_between(line.data, word.data));
        markup(out, "<mark>%.*s</mark>", SPAN_ARGUMENTS(word));
        rest = span_skip(rest, word.len);
    }
    markup_lines(out, rest);
    markup(out, cut ? "…" : "");
}

/* Adds the start of TEXT, or the part of it around FAULT. */
static void add_listing(struct buf *out, const char *title, struct span text, struct position fault)
{
    enum { LINES_ABOVE = 8 };
    const size_t first = fault.line > LINES_ABOVE ? fault.line - LINES_ABOVE : 1;
    markup(out, "<div class=\"listing\"><h4>%s</h4><pre tabindex=\"0\">\n", title);
    const size_t limit = out->len + MAX_LISTING_BYTES;
    struct span line;
    for (size_t number = 1; number < first + MAX_LISTING_LINES; number++) {
        if (out->len >= limit && number > fault.line)
            break;
        if (!span_split(&text, '\n', &line))
            break;
        if (number < first)
            continue;
        if (fault.line > 0)
            markup(out, "<i class=\"%s\" data-line=\"%zu\"></i>",
                   number == fault.line ? "fault" : "", number);
        add_listing_line(out, span_trim_end(line, "\r"), number == fault.line ? fault.column : 0);
        markup(out, "\n");
    }
    markup(out, "</pre>");
    if (text.len > 0)
        markup(out, "<p class=\"aside\">The rest is not shown.</p>");
    markup(out, "</div>");
}

void failure_add_source(struct buf *out, const char *title, struct span bytes, const char *encoding,
                        struct position fault)
{
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    if (bytes.len > 0)
        add_listing(out, title,
                    text_decode(bytes, encoding, &store, &text, &ignored) ? text.data : bytes,
                    fault);
    buf_free(&store);
}

void failure_view_add(struct buf *out, const struct failure_view *view)
{
    markup(out, "<div class=\"exhibit\">");
    if (view->puzzle)
        add_drawing(out, view);
    if (view->input.len > 0)
        add_listing(out, "Input", view->input, NOWHERE);
    buf_add(out, view->listing);
    if (view->answers.other_title) {
        markup(out, "<div class=\"outcome\">");
        comparison_add(out, &view->answers);
        markup(out, "</div>");
    }
    if (view->errors.len > 0)
        add_listing(out, view->errors_title, view->errors, NOWHERE);
    if (view->puzzle)
        add_explanation(out, view->puzzle);
    markup(out, "</div>");
}
