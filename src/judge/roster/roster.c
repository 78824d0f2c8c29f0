#include "judge/roster/roster.h"

#include "base/style.h"
#include "files/tree.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/roster/columns.h"
#include "judge/roster/comment.h"
#include "judge/roster/match.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>

/*
 * No column is known by its place, and few by an English name, since the file may be translated
 * and may have been through a spreadsheet. In
 *
 *     Marks for week 3
 *     ID;Name;Bewertung;Bestwertung
 *     Teilnehmer/in11;Alpha Student;;100,00
 *
 * the header is the second line, because it is the fullest to have the column that the user named,
 * and the mark is written with a decimal comma, because the file's own numbers have one.
 */

/* With three decimals it could as well be a whole number in groups. */
static bool is_decimal(const char *cell, char point)
{
    struct span decimals = span_of(cell);
    struct span whole;
    return span_split(&decimals, point, &whole) && span_is_digits(whole) &&
           span_is_digits(decimals) && decimals.len != 3;
}

static bool has_decimal_commas(const struct spreadsheet *sheet)
{
    size_t commas = 0;
    size_t points = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        for (size_t j = 0; j < sheet->rows[i].count; j++) {
            commas += is_decimal(sheet->rows[i].cells[j].text, ',');
            points += is_decimal(sheet->rows[i].cells[j].text, '.');
        }
    }
    return commas > points;
}

/* A row that is wider than the header has a stray separator, which has moved its cells along. */
static bool check_widths(const struct roster *roster, struct diag *diag)
{
    const size_t width = roster->sheet.rows[roster->header].count;
    for (size_t i = 0; i < roster->sheet.count; i++) {
        const struct spreadsheet_row *row = roster->authors[i] ? &roster->sheet.rows[i] : NULL;
        for (size_t j = width; row && j < row->count; j++)
            if (*row->cells[j].text)
                return diag_fail(diag, (struct position){.line = row->line},
                                 "this row has %zu cells, but the header has %zu", row->count,
                                 width);
    }
    return true;
}

/* In any language, Moodle's worksheet has the maximum or the scale just after the grade. */
static const char *moodle_maximum(const struct roster *roster)
{
    const char *header = spreadsheet_get(roster_header(roster), roster->marks + 1);
    const bool has_one =
        strcasecmp(header, "Maximum Grade") == 0 || strcasecmp(header, "Scale") == 0 ||
        (roster_is_worksheet(roster) && is_layout(roster->class->layout, LAYOUT_MOODLE) &&
         roster->marks + 1 != roster->comments);
    return has_one && roster->header + 1 < roster->sheet.count
               ? spreadsheet_get(roster_header(roster) + 1, roster->marks + 1)
               : "";
}

static bool check_takes_numbers(const struct roster *roster, struct diag *diag)
{
    const char *header = spreadsheet_get(roster_header(roster), roster->marks);
    const bool has_scale = roster_column_called(roster, "Scale") == roster->marks + 1 ||
                           strchr(moodle_maximum(roster), '\n') ||
                           span_ends_with(span_of(header), "(Letter)");
    return !has_scale || diag_fail(diag, (struct position){.line = roster_header(roster)->line},
                                   "the column '%s' takes the words of a scale, and not numbers; "
                                   "set the assignment's grade type to points",
                                   header);
}

/* An author with no row may have one that would match if both names were decoded. */
static bool check_names_decoded(const struct roster *roster, struct diag *diag)
{
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct submission *author = &roster->class->items[i];
        const struct span name = span_of(author->author);
        if (roster->first_lines[i] > 0)
            continue;
        if (!utf8_is_valid(name))
            return diag_fail_in(
                diag, author->path,
                "no row of the roster matches this name, which is not UTF-8; " ENCODING_ADVICE);
        if (!roster->sheet.encoding.name && utf8_length(name) < name.len)
            return diag_fail(diag, NOWHERE, "no row matches %s", submission_label(author).text);
    }
    return true;
}

static bool read_table(struct roster *roster, struct diag *diag)
{
    if (!roster_pick_column(roster, roster->options.column ? roster->options.column : "Grade",
                            diag))
        return false;
    roster->comments = roster_find_comments(roster);
    roster->decimal_comma = has_decimal_commas(&roster->sheet);
    if (!check_takes_numbers(roster, diag) || !roster_match(roster, diag))
        return false;
    return check_widths(roster, diag) && check_names_decoded(roster, diag);
}

bool roster_read(struct roster *roster, struct span bytes, struct roster_options options,
                 const struct submissions *class, struct diag *diag)
{
    *roster = (struct roster){options, .class = class};
    if (!spreadsheet_read(&roster->sheet, bytes, diag))
        return false;
    if (read_table(roster, diag))
        return true;
    decode_advise(buf_span(&roster->sheet.text), diag);
    return false;
}

/* Canvas puts the points in a row under the header, whose label starts with spaces. */
static bool is_points_row(const struct roster *roster, const struct spreadsheet_row *row)
{
    const char *as_written = roster->sheet.text.data + row->cells->start;
    return span_starts_with_nocase(span_of(row->cells->text), "Points Possible") ||
           strncmp(as_written + (*as_written == '"'), "    ", 4) == 0;
}

/* Reads the number that TEXT starts with, such as 7.5, 10,00 or 1,000.00, in hundredths. */
static bool read_hundredths(const struct roster *roster, const char *text, uint64_t *hundredths)
{
    const char point = roster->decimal_comma ? ',' : '.';
    const struct span number =
        span_trim_end((struct span){text, strspn(text, "0123456789.,")}, ".,");
    const size_t whole = span_trim_end(number, "0123456789").len;
    const bool has_decimals =
        whole > 0 && (number.len - whole != 3 || number.data[whole - 1] == point);
    const size_t decimals = has_decimals ? number.len - whole : 0;
    *hundredths = 0;
    for (size_t i = 0; i < number.len - decimals + 2 && *hundredths < UINT32_MAX; i++)
        if (i >= number.len || is_digit(text[i]))
            *hundredths = 10 * *hundredths + (uint64_t)(i < number.len ? text[i] - '0' : 0);
    return number.len > 0 && is_digit(text[0]) && *hundredths < UINT32_MAX;
}

/* Returns the text that starts with what the column is out of, or "". */
static const char *stated_maximum(const struct roster *roster)
{
    static const char *const labels[] = {"[Total Pts: ", "MaxPoints:"};
    const char *header = spreadsheet_get(roster_header(roster), roster->marks);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (strstr(header, labels[i]))
            return strstr(header, labels[i]) + strlen(labels[i]);
    char *gradescopes = xasprintf("%s - Max Points", header);
    const size_t column = roster_column_called(
        roster, strcmp(header, "points_awarded") == 0 ? "points_available" : gradescopes);
    free(gradescopes);
    for (const struct spreadsheet_row *row = roster_header(roster) + 1;
         row < roster->sheet.rows + roster->sheet.count; row++) {
        if (*spreadsheet_get(row, column))
            return spreadsheet_get(row, column);
        if (is_points_row(roster, row))
            return spreadsheet_get(row, roster->marks);
    }
    return moodle_maximum(roster);
}

uint64_t roster_maximum(const struct roster *roster)
{
    uint64_t hundredths = 0;
    return read_hundredths(roster, stated_maximum(roster), &hundredths) ? hundredths : 0;
}

/*
 * In every language, Moodle's course gradebook ends a header with a word in brackets, such as
 * "(Real)". Canvas puts a number there.
 */
bool roster_check_needs_no_maximum(const struct roster *roster, struct diag *diag)
{
    const struct span name = span_of(spreadsheet_get(roster_header(roster), roster->marks));
    if (!utf8_is_valid(name) && is_wide(name.data[name.len - 1]))
        return diag_fail_in(diag, roster->options.path,
                            "the header '%s' is not UTF-8, and may say that the column needs "
                            "--points; " ENCODING_ADVICE,
                            excerpt(name).text);
    if (!ends_in_brackets(roster_header(roster), roster->marks))
        return true;
    if (span_ends_with(span_trim_end(name, "0123456789)"), "("))
        return true;
    diag_set(
        diag, (struct position){.line = roster_header(roster)->line},
        "the roster does not state the maximum mark for the column '%s'; give it with --points",
        excerpt(name).text);
    return diag_in(diag, roster->options.path);
}

/* Filling it in */

/* Returns why the mark in ROW must not be written, or NULL. */
static const char *reason_to_keep(const struct roster *roster, const struct spreadsheet_row *row,
                                  bool read_only)
{
    const char *cell = spreadsheet_get(row, roster->marks);
    if (strcasecmp(cell, "EX") == 0)
        return "excused";
    if (read_only || strcasecmp(cell, "N/A") == 0)
        return "read-only";
    return strcasecmp(spreadsheet_get(row, roster_column_called(roster, "Grade can be changed")),
                      "No") == 0
               ? "locked"
               : NULL;
}

/* A person is in the first two cells of every system's roster. */
static void report_row(const struct roster *roster, const struct spreadsheet_row *row,
                       enum message_kind kind, const char *before, const char *after,
                       const struct sink *sink)
{
    struct diag diag;
    const char *second = roster->marks == 1 ? "" : spreadsheet_get(row, 1);
    diag_set(&diag, (struct position){.line = row->line}, "%s: %s%s%s%s", before, row->cells->text,
             *second ? ", " : "", second, after);
    diag_set_file(&diag, roster->options.path);
    sink_send(sink, kind, &diag);
}

/* Whether all of TEXT is one number, such as 7, 7,5 or 1,000.00. A date or "7 (late)" is not. */
static bool is_number(const char *text)
{
    static const char digits[] = "0123456789";
    size_t length = strspn(text, digits);
    while (length > 0 && (text[length] == '.' || text[length] == ',')) {
        text += length + 1;
        length = strspn(text, digits);
        if (text[length] && length != 3)
            return false;
    }
    return length > 0 && !text[length];
}

/* What a cell holds, compared with the mark that is meant for it. */
enum old_mark { OLD_NONE, OLD_SAME, OLD_LOWER, OLD_HIGHER, OLD_TEXT };

static enum old_mark compare_mark(const struct roster *roster, const char *cell, uint64_t score)
{
    /* These are how Moodle and Blackboard show that there is no mark yet. */
    if (!*cell || strcmp(cell, "-") == 0 || strcasecmp(cell, "Needs Grading") == 0)
        return OLD_NONE;
    const bool has_sign = *cell == '-';
    uint64_t old = 0;
    if (!is_number(cell + has_sign) || !read_hundredths(roster, cell + has_sign, &old))
        return OLD_TEXT;
    if (has_sign && old > 0)
        return OLD_LOWER;
    if (old == score)
        return OLD_SAME;
    return old < score ? OLD_LOWER : OLD_HIGHER;
}

static bool may_replace(const struct roster_options *options, enum old_mark old)
{
    if (old == OLD_LOWER)
        return options->replace_marks || options->never_lower;
    if (old == OLD_HIGHER)
        return options->replace_marks && !options->never_lower;
    return old == OLD_NONE;
}

/* One pass over the rows, and what it has done so far. */
struct filling {
    struct roster *roster;
    const struct sink *sink;
    bool read_only; /* the whole column is */
    size_t filled;
    size_t replaced;
    size_t kept;        /* cells that hold something other than their author's mark */
    bool could_replace; /* --replace-marks would have changed one of those */
};

/* A mark that is lowered gets a warning, so that it shows even with -q. */
static void write_mark(struct filling *filling, struct spreadsheet_row *row, enum old_mark old,
                       const char *score, const char *comment)
{
    const struct roster *roster = filling->roster;
    if (old != OLD_NONE) {
        char *change = xasprintf(": from %s to %s", spreadsheet_get(row, roster->marks), score);
        if (old == OLD_HIGHER)
            report_row(roster, row, MESSAGE_WARNING, "lowered the mark", change, filling->sink);
        else
            report_row(roster, row, MESSAGE_NOTICE, "raised the mark", change, filling->sink);
        free(change);
        filling->replaced++;
    }
    if (roster->comments != NO_COLUMN &&
        !comment_replace(&roster->sheet, row, roster->comments, comment))
        report_row(roster, row, MESSAGE_NOTICE, "kept the existing comment", "", filling->sink);
    spreadsheet_set(row, roster->marks, score);
    filling->filled++;
}

static void report_kept(struct filling *filling, const struct spreadsheet_row *row,
                        enum old_mark old, const char *score, const char *reason)
{
    const struct roster *roster = filling->roster;
    char *what =
        reason ? xasprintf("left unchanged, %s", reason) : xstrdup("kept the existing mark");
    char *marks = xasprintf(": the roster has '%s', and the new mark is %s",
                            excerpt(span_of(spreadsheet_get(row, roster->marks))).text, score);
    report_row(roster, row, MESSAGE_WARNING, what, marks, filling->sink);
    free(marks);
    free(what);
    filling->kept += old != OLD_NONE;
    if (!reason && old != OLD_TEXT && !roster->options.never_lower)
        filling->could_replace = true;
}

static void fill_row(struct filling *filling, struct spreadsheet_row *row, struct roster_mark mark)
{
    const struct roster *roster = filling->roster;
    const enum old_mark old = compare_mark(roster, spreadsheet_get(row, roster->marks), mark.score);
    if (old == OLD_SAME)
        return;
    struct buf score = {0};
    style_add_decimal(&score, mark.score, 100, 2);
    if (roster->decimal_comma)
        *strchr(score.data, '.') = ',';
    const char *reason = reason_to_keep(roster, row, filling->read_only);
    if (!reason && may_replace(&roster->options, old))
        write_mark(filling, row, old, score.data, mark.comment);
    else
        report_kept(filling, row, old, score.data, reason);
    buf_free(&score);
}

static bool is_absent(const struct roster *roster, size_t index)
{
    const struct spreadsheet_row *row = &roster->sheet.rows[index];
    return !roster->authors[index] && !is_points_row(roster, row) &&
           (*row->cells->text || *spreadsheet_get(row, roster->keys));
}

static void report_absent(const struct roster *roster, const struct spreadsheet_row *row,
                          const struct sink *sink)
{
    const char *reason = reason_to_keep(roster, row, false);
    char *what = xasprintf("left unchanged, %s", reason ? reason : "with no submission");
    report_row(roster, row, MESSAGE_NOTICE, what, "", sink);
    free(what);
}

/* The start of a header may have picked another column than was meant, so both are named. */
static void summarise(const struct filling *filling)
{
    const struct roster *roster = filling->roster;
    struct buf text = {0};
    buf_add_count(&text, filling->filled, "cell");
    buf_printf(&text, " of the column '%s'", spreadsheet_get(roster_header(roster), roster->marks));
    if (filling->replaced > 0) {
        buf_add_string(&text, ", replacing ");
        buf_add_count(&text, filling->replaced, "other mark");
    }
    if (roster->keys != NO_COLUMN)
        buf_printf(&text, "; rows were matched on the column '%s'",
                   spreadsheet_get(roster_header(roster), roster->keys));
    sink_notice(filling->sink, roster->options.path, "filled %s", text.data);
    buf_free(&text);
    if (filling->could_replace)
        sink_notice(filling->sink, roster->options.path,
                    "to replace existing numeric marks, give --replace-marks, or --never-lower "
                    "to only raise them");
}

size_t roster_fill(struct roster *roster, const struct roster_mark marks[], const struct sink *sink)
{
    struct filling filling = {
        roster, sink,
        .read_only = span_contains_nocase(span_of(stated_maximum(roster)), "read only")};
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++) {
        struct spreadsheet_row *row = &roster->sheet.rows[i];
        if (is_absent(roster, i))
            report_absent(roster, row, sink);
        if (!roster->authors[i])
            continue;
        const struct roster_mark mark = marks[roster->authors[i] - roster->class->items];
        if (mark.comment)
            fill_row(&filling, row, mark);
    }
    summarise(&filling);
    return filling.kept;
}

bool roster_check_has_row(const struct roster *roster, const struct submission *author,
                          const struct sink *sink)
{
    const bool has_row = roster->first_lines[author - roster->class->items] > 0;
    if (!has_row)
        sink_warn(sink, roster->options.path, "no row matches %s, so their mark was not written",
                  submission_label(author).text);
    return has_row;
}

struct strings roster_absentees(const struct roster *roster)
{
    struct strings names = {0};
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++) {
        const struct spreadsheet_row *row = &roster->sheet.rows[i];
        const char *second = roster->marks == 1 ? "" : spreadsheet_get(row, 1);
        if (is_absent(roster, i) && strcasecmp(spreadsheet_get(row, roster->marks), "EX") != 0)
            strings_take(&names,
                         xasprintf("%s%s%s", row->cells->text, *second ? ", " : "", second));
    }
    return names;
}

void roster_free(struct roster *roster)
{
    spreadsheet_free(&roster->sheet);
    free(roster->authors);
    free(roster->first_lines);
}
