#include "judge/roster/roster.h"

#include "base/style.h"
#include "files/tree.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/marks/rows.h"
#include "judge/marks/verdict.h"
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

static size_t filled_cells(const struct spreadsheet_row *row)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += *row->cells[i].text != '\0';
    return count;
}

/* "HW 1" is not the start of "HW 10". */
static bool starts_with(struct span header, const char *name)
{
    const size_t end = strlen(name);
    return span_starts_with_nocase(header, name) &&
           !(end > 0 && is_digit(name[end - 1]) && end < header.len && is_digit(header.data[end]));
}

enum likeness { WHOLE_HEADER, START_OF_HEADER };

/* Counts the cells of ROW that fit NAME. FOUND is the last. */
static size_t count_fitting(const struct spreadsheet_row *row, const char *name,
                            enum likeness likeness, size_t *found)
{
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++) {
        const struct span cell = span_of(row->cells[i].text);
        if (likeness == WHOLE_HEADER ? span_equal_nocase(cell, name) : starts_with(cell, name)) {
            *found = i;
            count++;
        }
    }
    return count;
}

/* Counts the cells of ROW that are NAME or, if none is, that start with it. FOUND is the last. */
static size_t find_column(const struct spreadsheet_row *row, const char *name, size_t *found)
{
    const size_t count = count_fitting(row, name, WHOLE_HEADER, found);
    return count > 0 ? count : count_fitting(row, name, START_OF_HEADER, found);
}

/* A title has fewer cells than the header, and a student's row has no more. */
static size_t find_header(const struct spreadsheet *sheet, const char *column)
{
    enum { MAX_TITLES = 10 };
    size_t fullest = 0;
    size_t header = SIZE_MAX;
    for (size_t i = 0, ignored; i < sheet->count && i <= MAX_TITLES; i++) {
        const size_t filled = filled_cells(&sheet->rows[i]);
        if (i > 0 && filled <= filled_cells(&sheet->rows[fullest]))
            continue;
        fullest = i;
        if (filled > 1 && find_column(&sheet->rows[i], column, &ignored) > 0)
            header = i;
    }
    return header == SIZE_MAX ? fullest : header;
}

/* Fails with PROBLEM and the name COLUMN, and offers the headers that start with START. */
static bool refuse_column(const struct spreadsheet_row *header, const char *problem,
                          const char *column, const char *option, const char *start,
                          struct diag *diag)
{
    struct buf names = {0};
    for (size_t i = 0; i < header->count; i++) {
        const struct span name = span_of(header->cells[i].text);
        if (name.len > 0 && starts_with(name, start))
            buf_printf(&names, "%s'%s'", names.len > 0 ? ", " : "", excerpt(name).text);
    }
    diag_set(diag, (struct position){.line = header->line}, "%s '%s'; give %s one of %s", problem,
             column, option, buf_string(&names));
    buf_free(&names);
    return false;
}

static const struct spreadsheet_row *header_of(const struct roster *roster)
{
    return &roster->sheet.rows[roster->header];
}

bool roster_find_column(const struct roster *roster, const char *name, const char *option,
                        size_t *column, struct diag *diag)
{
    const size_t fitting = find_column(header_of(roster), name, column);
    if (fitting == 1)
        return true;
    if (fitting == 0)
        return refuse_column(header_of(roster), "no column's header starts with", name, option, "",
                             diag);
    return refuse_column(header_of(roster), "more than one column's header starts with", name,
                         option, name, diag);
}

size_t roster_column_called(const struct roster *roster, const char *name)
{
    for (size_t i = 0; name && i < header_of(roster)->count; i++)
        if (strcasecmp(header_of(roster)->cells[i].text, name) == 0)
            return i;
    return NO_COLUMN;
}

/* The start of a header is not enough here: "Graded Survey" is some other assignment. */
static bool pick_default_column(struct roster *roster, const char *name, struct diag *diag)
{
    const struct spreadsheet_row *header = header_of(roster);
    if (count_fitting(header, name, WHOLE_HEADER, &roster->marks) > 0)
        return roster_find_column(roster, name, "--column", &roster->marks, diag);
    /* GitHub Classroom has its own name for the column. */
    if (count_fitting(header, "points_awarded", WHOLE_HEADER, &roster->marks) == 1)
        return true;
    return refuse_column(header, "no column is called", name, "--column", "", diag);
}

static bool pick_column(struct roster *roster, const char *column, struct diag *diag)
{
    roster->header = find_header(&roster->sheet, column);
    if (roster->sheet.count == 0 || filled_cells(header_of(roster)) < 2)
        return diag_fail(diag, NOWHERE,
                         "found no table; expected a header and a row for each student");
    if (!roster->options.column)
        return pick_default_column(roster, column, diag);
    return roster_find_column(roster, column, "--column", &roster->marks, diag);
}

static bool ends_in_brackets(const struct spreadsheet_row *header, size_t column)
{
    const struct span name = span_of(spreadsheet_get(header, column));
    return span_ends_with(name, ")") || span_ends_with_nocase(name, "\uFF09");
}

bool roster_is_worksheet(const struct roster *roster)
{
    const char *cell =
        roster->header + 1 < roster->sheet.count ? spreadsheet_get(header_of(roster) + 1, 0) : "";
    const char *number = cell + strcspn(cell, "0123456789");
    return number > cell && span_is_digits(span_of(number));
}

/* In any language, Moodle's is the last, after "Last modified (grade)". */
static size_t find_comments(const struct roster *roster)
{
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    size_t column = header->count - 1;
    if (find_column(header, "Feedback comments", &column) == 1)
        return column;
    return roster_is_worksheet(roster) && column > roster->marks + 2 &&
                   *spreadsheet_get(header, column) && ends_in_brackets(header, column - 1) &&
                   !ends_in_brackets(header, column)
               ? column
               : NO_COLUMN;
}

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
    const char *header = spreadsheet_get(header_of(roster), roster->marks + 1);
    const bool has_one =
        strcasecmp(header, "Maximum Grade") == 0 || strcasecmp(header, "Scale") == 0 ||
        (roster_is_worksheet(roster) && is_layout(roster->class->layout, LAYOUT_MOODLE) &&
         roster->marks + 1 != roster->comments);
    return has_one && roster->header + 1 < roster->sheet.count
               ? spreadsheet_get(header_of(roster) + 1, roster->marks + 1)
               : "";
}

static bool check_takes_numbers(const struct roster *roster, struct diag *diag)
{
    const char *header = spreadsheet_get(header_of(roster), roster->marks);
    const bool has_scale = roster_column_called(roster, "Scale") == roster->marks + 1 ||
                           strchr(moodle_maximum(roster), '\n') ||
                           span_ends_with(span_of(header), "(Letter)");
    return !has_scale || diag_fail(diag, (struct position){.line = header_of(roster)->line},
                                   "the column '%s' takes the words of a scale, and not numbers; "
                                   "set the assignment's grade type to points",
                                   header);
}

bool roster_read(struct roster *roster, struct span bytes, struct roster_options options,
                 const struct submissions *class, struct diag *diag)
{
    *roster = (struct roster){options, .class = class};
    const char *column = options.column ? options.column : "Grade";
    struct strings clues = {0};
    strings_add(&clues, column);
    for (size_t i = 0; i < class->count; i++)
        strings_add(&clues, name_after_id(class->items[i].author));
    const bool read = spreadsheet_read(&roster->sheet, bytes, &clues, diag);
    strings_free(&clues);
    if (!read || !pick_column(roster, column, diag))
        return false;
    roster->comments = find_comments(roster);
    roster->decimal_comma = has_decimal_commas(&roster->sheet);
    return check_takes_numbers(roster, diag) && roster_match(roster, diag) &&
           check_widths(roster, diag);
}

/* Canvas puts the points in a row under the header, whose label starts with spaces. */
static bool is_points_row(const struct roster *roster, const struct spreadsheet_row *row)
{
    const char *as_written = roster->sheet.text.data + row->cells->start;
    return span_starts_with_nocase(span_of(row->cells->text), "Points Possible") ||
           strncmp(as_written + (*as_written == '"'), "    ", 4) == 0;
}

/* Reads the number that TEXT starts with, such as 7.5, 10,00 or 1,000.00, in hundredths. */
static bool read_hundredths(const char *text, uint64_t *hundredths)
{
    const struct span number =
        span_trim_end((struct span){text, strspn(text, "0123456789.,")}, ".,");
    const size_t whole = span_trim_end(number, "0123456789").len;
    const bool has_decimals =
        whole > 0 && (number.len - whole != 3 || number.data[whole - 1] == '.');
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
    const char *header = spreadsheet_get(header_of(roster), roster->marks);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (strstr(header, labels[i]))
            return strstr(header, labels[i]) + strlen(labels[i]);
    char *gradescopes = xasprintf("%s - Max Points", header);
    const size_t column = roster_column_called(
        roster, strcmp(header, "points_awarded") == 0 ? "points_available" : gradescopes);
    free(gradescopes);
    for (const struct spreadsheet_row *row = header_of(roster) + 1;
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
    return read_hundredths(stated_maximum(roster), &hundredths) ? hundredths : 0;
}

/*
 * In every language, Moodle's course gradebook ends a header with a word in brackets, such as
 * "(Real)". Canvas puts a number there.
 */
bool roster_check_needs_no_maximum(const struct roster *roster, struct diag *diag)
{
    const struct span name = span_of(spreadsheet_get(header_of(roster), roster->marks));
    if (!ends_in_brackets(header_of(roster), roster->marks))
        return true;
    if (span_ends_with(span_trim_end(name, "0123456789)"), "("))
        return true;
    diag_set(
        diag, (struct position){.line = header_of(roster)->line},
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

/* Whether COMMENT has the form that ninegrid writes. Moodle may have put it in a paragraph. */
static bool is_our_comment(struct span comment)
{
    if (span_starts_with(comment, "<p>") && span_ends_with(comment, "</p>"))
        comment = (struct span){comment.data + strlen("<p>"), comment.len - strlen("<p></p>")};
    for (size_t i = 0; solvers[i]; i++) {
        const size_t length = strlen(solvers[i]->name);
        if (span_starts_with(comment, solvers[i]->name) &&
            span_starts_with(span_skip(comment, length), ": "))
            comment = span_skip(comment, length + strlen(": "));
    }
    bool ours =
        span_equal_nocase(comment, "no program") || span_starts_with(comment, "no program. ") ||
        span_starts_with(comment, "CE: did not compile") ||
        span_starts_with(comment, "CE: no program: ") || span_starts_with(comment, "CE: it ");
    for (enum verdict verdict = VERDICT_TLE; verdict < VERDICT_AC; verdict++)
        ours |= span_starts_with(comment, verdict_name(verdict)) &&
                span_starts_with(span_skip(comment, strlen(verdict_name(verdict))), " on ") &&
                (span_contains_nocase(comment, ": ") ||
                 span_contains_nocase(comment, " on a secret case"));
    return ours && !span_contains_nocase(comment, "\n") && !span_contains_nocase(comment, "<br") &&
           !span_contains_nocase(comment, "<p>");
}

static void set_comment(const struct roster *roster, struct spreadsheet_row *row,
                        const char *comment)
{
    const char *old = spreadsheet_get(row, roster->comments);
    if (roster->comments == NO_COLUMN || (*old ? !is_our_comment(span_of(old)) : !*comment))
        return;
    /* Moodle stores a comment as HTML. */
    struct buf html = {0};
    for (const char *c = comment; *c; c++)
        buf_add(&html, *c == '<'   ? span_of("&lt;")
                       : *c == '>' ? span_of("&gt;")
                       : *c == '&' ? span_of("&amp;")
                                   : (struct span){c, 1});
    spreadsheet_set(row, roster->comments, buf_string(&html));
    buf_free(&html);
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

/* Returns whether the mark was written. A mark that is lowered gets a warning, even with -q. */
static bool fill_row(const struct roster *roster, struct spreadsheet_row *row,
                     struct roster_mark mark, size_t *replaced, const struct sink *sink)
{
    const char *old = spreadsheet_get(row, roster->marks);
    uint64_t old_score = 0;
    const bool had_number = read_hundredths(old, &old_score);
    const bool had_mark = *old && strcmp(old, "-") != 0 && strcasecmp(old, "Needs Grading") != 0;
    const bool lowers = had_number && mark.score < old_score;
    const bool keeps = lowers && roster->options.never_lower;
    struct buf text = {0};
    style_add_decimal(&text, mark.score, 100, 2);
    if (roster->decimal_comma)
        *strchr(text.data, '.') = ',';
    if (had_mark && !(had_number && mark.score == old_score)) {
        char *marks = xasprintf(keeps ? ": %s, and not %s" : ": from %s to %s", old, text.data);
        report_row(roster, row, lowers && !keeps ? MESSAGE_WARNING : MESSAGE_NOTICE,
                   keeps    ? "kept the higher mark"
                   : lowers ? "lowered the mark"
                            : "changed the mark",
                   marks, sink);
        *replaced += !keeps;
        free(marks);
    }
    if (!keeps) {
        set_comment(roster, row, mark.comment);
        spreadsheet_set(row, roster->marks, text.data);
    }
    buf_free(&text);
    return !keeps;
}

static bool is_absent(const struct roster *roster, size_t index)
{
    const struct spreadsheet_row *row = &roster->sheet.rows[index];
    return !roster->authors[index] && !is_points_row(roster, row) &&
           (*row->cells->text || *spreadsheet_get(row, roster->keys));
}

void roster_fill(struct roster *roster, const struct roster_mark marks[], const struct sink *sink)
{
    const bool read_only = span_contains_nocase(span_of(stated_maximum(roster)), "read only");
    size_t filled = 0;
    size_t replaced = 0;
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++) {
        struct spreadsheet_row *row = &roster->sheet.rows[i];
        const struct roster_mark *mark =
            roster->authors[i] ? &marks[roster->authors[i] - roster->class->items] : NULL;
        if (mark ? !mark->comment : !is_absent(roster, i))
            continue;
        const char *reason = reason_to_keep(roster, row, read_only && mark);
        char *what = xasprintf("left unchanged, %s", reason ? reason : "with no submission");
        if (mark && !reason)
            filled += fill_row(roster, row, *mark, &replaced, sink);
        else
            report_row(roster, row,
                       mark && strcmp(reason, "excused") != 0 ? MESSAGE_WARNING : MESSAGE_NOTICE,
                       what, "", sink);
        free(what);
    }
    /* The start of a header may have picked another column than was meant, so both are named. */
    struct buf text = {0};
    buf_add_count(&text, filled, "cell");
    buf_printf(&text, " of the column '%s'", spreadsheet_get(header_of(roster), roster->marks));
    if (replaced > 0) {
        buf_add_string(&text, ", replacing ");
        buf_add_count(&text, replaced, "other mark");
    }
    if (roster->keys != NO_COLUMN)
        buf_printf(&text, "; rows were matched on the column '%s'",
                   spreadsheet_get(header_of(roster), roster->keys));
    sink_notice(sink, roster->options.path, "filled %s", text.data);
    buf_free(&text);
}

bool roster_check_has_row(const struct roster *roster, const struct submission *author,
                          const struct sink *sink)
{
    const struct span name = span_of(author->author);
    const bool has_row = roster->first_lines[author - roster->class->items] > 0;
    if (!has_row)
        sink_warn(sink, roster->options.path, "no row matches %s, so their mark was not written%s",
                  submission_label(author).text,
                  utf8_length(name) < name.len ? "; if that name is garbled, give --encoding" : "");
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
