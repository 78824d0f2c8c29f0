#include "report/html/exhibit.h"

#include "base/utf8.h"
#include "report/html/page.h"
#include "report/html/picture.h"

#include <sys/param.h>

enum { MOST_LINES = 40, LONGEST_LINE = 400, MOST_BYTES = 4000, SHORT_WORKING = 40 };

/* A paragraph of the working goes on for as long as its lines do not start a sentence. */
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

static void add_paragraphs(struct buf *out, struct span working)
{
    /* Indented lines are lists, which are narrow enough to stand side by side. */
    markup(out, span_contains_nocase(working, "\n ") ? "<div class=\"lists\">" : "<div>");
    while (working.len > 0) {
        const struct span paragraph = next_paragraph(&working);
        if (paragraph.len == 0)
            continue;
        markup(out, has_a_long_line(paragraph) ? "<p class=\"wide\">" : "<p>");
        markup_lines(out, paragraph);
        markup(out, "</p>");
    }
    markup(out, "</div>");
}

static void add_working(struct buf *out, const struct puzzle *puzzle)
{
    struct buf working = {0};
    puzzle->solver->explain(puzzle, (struct style){0}, &working);
    const size_t lines = span_count(buf_span(&working), '\n');
    if (lines > SHORT_WORKING)
        markup(out, "<details class=\"working\"><summary>Working, in %zu lines</summary>", lines);
    else
        markup(out, "<div class=\"working\"><h4>Working</h4>");
    add_paragraphs(out, buf_span(&working));
    markup(out, lines > SHORT_WORKING ? "</details>" : "</div>");
    buf_free(&working);
}

static void add_drawing(struct buf *out, const struct exhibit *exhibit)
{
    struct drawing drawing = {0};
    const size_t faulty =
        exhibit->answers.other_title ? comparison_faulty_line(&exhibit->answers) : NO_LINE;
    exhibit->puzzle->solver->draw(exhibit->puzzle, faulty, &drawing);
    markup(out, "<div class=\"drawing\">");
    picture_add(out, &drawing);
    markup(out, "</div>");
    drawing_free(&drawing);
}

/* Adds LINE, with the word at COLUMN marked, unless that is 0. */
static void add_line(struct buf *out, struct span line, size_t column)
{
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
    const size_t first = fault.line > MOST_LINES ? fault.line - MOST_LINES / 2 : 1;
    markup(out, "<div class=\"listing\"><h4>%s</h4><pre tabindex=\"0\">\n", title);
    const size_t limit = out->len + MOST_BYTES;
    struct span line;
    for (size_t number = 1;
         number < first + MOST_LINES && out->len < limit && span_split(&text, '\n', &line);
         number++) {
        if (number < first)
            continue;
        if (fault.line > 0)
            markup(out, "<i class=\"%s\" data-line=\"%zu\"></i>",
                   number == fault.line ? "fault" : "", number);
        add_line(out, span_trim_end(line, "\r"), number == fault.line ? fault.column : 0);
        markup(out, "\n");
    }
    markup(out, "</pre>");
    if (text.len > 0)
        markup(out, "<p class=\"aside\">It goes on.</p>");
    markup(out, "</div>");
}

void exhibit_add(struct buf *out, const struct exhibit *exhibit)
{
    markup(out, "<div class=\"exhibit\">");
    if (exhibit->puzzle)
        add_drawing(out, exhibit);
    if (exhibit->input.len > 0)
        add_listing(out, "Input", exhibit->input, exhibit->fault);
    if (exhibit->answers.other_title) {
        markup(out, "<div class=\"outcome\">");
        comparison_add(out, &exhibit->answers);
        markup(out, "</div>");
    }
    if (exhibit->errors.len > 0)
        add_listing(out, exhibit->errors_title, exhibit->errors, NOWHERE);
    if (exhibit->puzzle)
        add_working(out, exhibit->puzzle);
    markup(out, "</div>");
}

struct exhibit exhibit_of_failure(const struct failure_record *failure, const char *output_title)
{
    if (failure->run->verdict == VERDICT_CE)
        return (struct exhibit){.errors = failure->errors,
                                .errors_title = "What the compiler said"};
    return (struct exhibit){
        .puzzle = failure->puzzle,
        .answers = {failure->puzzle ? failure->puzzle->solver : NULL, failure->answer,
                    failure->output, output_title, failure->output_cut},
        .input = failure->input,
        .errors = failure->errors,
        .errors_title = "Standard error",
    };
}
