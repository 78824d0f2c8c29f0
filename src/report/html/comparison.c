/*
 * Either answer may be huge: a million digits, or a flood of output. So only the lines around the
 * first difference are shown, and of a long line only the part around its own first difference:
 *
 *     …4934933[4]7215… (1,000,000 characters)
 */
#include "report/html/comparison.h"

#include "base/utf8.h"
#include "report/html/page.h"

#include <sys/param.h>

enum { LINES_BEFORE = 3, MOST_LINES = 10, BYTES_BEFORE = 60, MOST_BYTES = 160 };

/* Lines this short are marked whole, since 72 and 720 have nothing in common. */
enum { SHORT_LINE = 12 };

/* The next line of REST without the space at its end; it has no data if there is none. */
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

size_t comparison_faulty_line(const struct comparison *comparison)
{
    const size_t lines = count_lines(trimmed(comparison->right));
    const size_t equal = equal_lines(comparison);
    return equal < lines && lines == count_lines(trimmed(comparison->other)) ? equal : NO_LINE;
}

/* OFFSET in LINE, or the start of the character that it falls in. */
static const char *boundary(struct span line, size_t offset)
{
    return span_end(utf8_prefix(line, offset));
}

/* Adds LINE, marked from where it parts from OTHER. */
static void add_line(struct buf *out, struct span line, struct span other)
{
    const bool same = same_line(line, other);
    const bool partly = !same && other.data && MIN(line.len, other.len) > SHORT_LINE;
    const size_t alike = partly ? span_common_prefix(line, other) : 0;
    const size_t skipped =
        MAX(line.len, other.len) > MOST_BYTES ? alike - MIN(alike, BYTES_BEFORE) : 0;
    const char *start = boundary(line, skipped);
    const char *end = boundary(line, skipped + MOST_BYTES);
    const char *fork = same ? end : boundary(line, alike);
    markup(out, "<td>%s%.*s", start > line.data ? "…" : "",
           SPAN_ARGUMENTS(span_between(start, fork)));
    if (fork < end)
        markup(out, "<mark>%.*s</mark>", SPAN_ARGUMENTS(span_between(fork, end)));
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

void comparison_add(struct buf *out, const struct comparison *comparison)
{
    struct span right = trimmed(comparison->right);
    struct span other = trimmed(comparison->other);
    const size_t lines = MAX(count_lines(right), count_lines(other));
    const size_t equal = equal_lines(comparison);
    const size_t first = lines > MOST_LINES ? equal - MIN(equal, LINES_BEFORE) : 0;
    const size_t end = MIN(lines, first + MOST_LINES);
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
        markup(out, "<p class=\"aside\">The output goes on; only its start was kept.</p>");
}
