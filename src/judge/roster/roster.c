#include "judge/roster/roster.h"

#include "base/style.h"
#include "files/tree.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/marks/rows.h"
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

/* Counts the cells of ROW that are NAME or, if none is, that start with it. FOUND is the last. */
static size_t find_column(const struct spreadsheet_row *row, const char *name, size_t *found)
{
    size_t count = 0;
    for (int whole = 1; whole >= 0 && count == 0; whole--) {
        for (size_t i = 0; i < row->count; i++) {
            const struct span cell = span_of(row->cells[i].text);
            if (whole ? span_equal_nocase(cell, name) : starts_with(cell, name)) {
                *found = i;
                count++;
            }
        }
    }
    return count;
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

static bool refuse_column(const struct spreadsheet_row *header, const char *column, size_t fitting,
                          struct diag *diag)
{
    struct buf names = {0};
    for (size_t i = 0; i < header->count; i++) {
        const struct span name = span_of(header->cells[i].text);
        if (name.len > 0 && (fitting == 0 || starts_with(name, column)))
            buf_printf(&names, "%s'%s'", names.len > 0 ? ", " : "", excerpt(name).text);
    }
    diag_set(diag, (struct position){.line = header->line},
             "%s column's header starts with '%s'; give --column one of %s",
             fitting == 0 ? "no" : "more than one", column, buf_string(&names));
    buf_free(&names);
    return false;
}

static bool pick_column(struct roster *roster, const char *column, struct diag *diag)
{
    roster->header = find_header(&roster->sheet, column);
    if (roster->sheet.count == 0 || filled_cells(&roster->sheet.rows[roster->header]) < 2)
        return diag_fail(diag, NOWHERE,
                         "found no table, wanted a header and a row for each student");
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    const size_t fitting = find_column(header, column, &roster->marks);
    return fitting == 1 || refuse_column(header, column, fitting, diag);
}

static bool ends_in_brackets(const struct spreadsheet_row *header, size_t column)
{
    const struct span name = span_of(spreadsheet_get(header, column));
    return span_ends_with(name, ")") || span_ends_with_nocase(name, "\uFF09");
}

static bool is_moodles(const struct roster *roster)
{
    return roster->header + 1 < roster->sheet.count &&
           roster_number_after_word(spreadsheet_get(&roster->sheet.rows[roster->header + 1], 0));
}

/* In any language, Moodle's is the last, after "Last modified (grade)". */
static size_t find_comments(const struct roster *roster)
{
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    size_t column = header->count - 1;
    if (find_column(header, "Feedback comments", &column) == 1)
        return column;
    return is_moodles(roster) && column > roster->marks + 2 && *spreadsheet_get(header, column) &&
                   ends_in_brackets(header, column - 1) && !ends_in_brackets(header, column)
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
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct spreadsheet_row *row = roster->rows[i];
        for (size_t j = width; row && j < row->count; j++)
            if (*row->cells[j].text)
                return diag_fail(diag, (struct position){.line = row->line},
                                 "found %zu cells, wanted the header's %zu", row->count, width);
    }
    return true;
}

bool roster_read(struct roster *roster, struct span bytes, const char *column,
                 const struct submissions *class, struct diag *diag)
{
    *roster = (struct roster){.class = class};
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
    return roster_match(roster, diag) && check_widths(roster, diag);
}

/* Canvas puts the points in a row under the header, whose label starts with spaces. */
static bool is_points_row(const struct roster *roster, const struct spreadsheet_row *row)
{
    const char *as_written = roster->sheet.text.data + row->cells->start;
    return span_starts_with_nocase(span_of(row->cells->text), "Points Possible") ||
           strncmp(as_written + (*as_written == '"'), "    ", 4) == 0;
}

/* Where Blackboard, Moodle or Canvas says what the column is out of; or "". */
static const char *stated_points(const struct roster *roster)
{
    static const char label[] = "[Total Pts: ";
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    const struct spreadsheet_row *end = roster->sheet.rows + roster->sheet.count;
    const char *total = strstr(spreadsheet_get(header, roster->marks), label);
    if (total)
        return total + strlen(label);
    for (const struct spreadsheet_row *row = header + 1; row < end; row++) {
        if (strcasecmp(spreadsheet_get(header, roster->marks + 1), "Maximum Grade") == 0 ||
            (is_moodles(roster) && roster->class->layout && roster->class->layout->word_before_id))
            return spreadsheet_get(row, roster->marks + 1);
        if (is_points_row(roster, row))
            return spreadsheet_get(row, roster->marks);
    }
    return "";
}

void roster_check_points(const struct roster *roster, uint64_t points, const char *path,
                         const struct sink *sink)
{
    const char *stated = stated_points(roster);
    uint64_t whole = 0;
    if (span_to_number((struct span){stated, strspn(stated, "0123456789")}, UINT32_MAX, &whole) &&
        whole != points / 100)
        sink_warn(sink, path, "the column is out of %.*s, and the marks are not; see --points",
                  (int)strspn(stated, "0123456789.,"), stated);
}

static bool is_excused(const struct roster *roster, const struct spreadsheet_row *row)
{
    return strcasecmp(spreadsheet_get(row, roster->marks), "EX") == 0;
}

void roster_fill(struct roster *roster, const struct submission *submission, uint64_t score,
                 const char *comment)
{
    const size_t index = (size_t)(submission - roster->class->items);
    assert(index < roster->class->count);
    struct spreadsheet_row *row = roster->rows[index];
    if (!row || is_excused(roster, row))
        return;
    if (roster->comments != NO_COLUMN && *comment && !*spreadsheet_get(row, roster->comments))
        spreadsheet_set(row, roster->comments, comment);
    struct buf mark = {0};
    style_add_decimal(&mark, score, 100, 2);
    if (roster->decimal_comma)
        *strchr(mark.data, '.') = ',';
    spreadsheet_set(row, roster->marks, mark.data);
    buf_free(&mark);
}

static bool has_submission(const struct roster *roster, const struct spreadsheet_row *row)
{
    for (size_t i = 0; i < roster->class->count; i++)
        if (roster->rows[i] == row)
            return true;
    return false;
}

/* A person is in the first two cells of every system's roster. */
static void name_row(const struct spreadsheet_row *row, const char *reason, const char *path,
                     const struct sink *sink)
{
    struct diag diag;
    const char *second = spreadsheet_get(row, 1);
    diag_set(&diag, (struct position){.line = row->line}, "left as it is, %s: %s%s%s", reason,
             row->cells->text, *second ? ", " : "", second);
    diag_set_file(&diag, path);
    sink_send(sink, MESSAGE_NOTICE, &diag);
}

/* The start of a header may have picked another column than was meant. */
static void name_column(const struct roster *roster, const char *path, const struct sink *sink)
{
    size_t filled = 0;
    size_t replaced = 0;
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct spreadsheet_row *row = roster->rows[i];
        if (!row || is_excused(roster, row))
            continue;
        const struct spreadsheet_cell *cell = &row->cells[roster->marks];
        filled++;
        replaced += *cell->text && strcmp(cell->text, cell->replacement) != 0;
    }
    struct buf text = {0};
    buf_add_count(&text, filled, "cell");
    buf_printf(&text, " of the column '%s'",
               spreadsheet_get(&roster->sheet.rows[roster->header], roster->marks));
    if (replaced > 0) {
        buf_add_string(&text, ", replacing ");
        buf_add_count(&text, replaced, "other mark");
    }
    sink_notice(sink, path, "filled %s", text.data);
    buf_free(&text);
}

size_t roster_name_leftovers(const struct roster *roster, const char *path, const struct sink *sink)
{
    name_column(roster, path, sink);
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++) {
        const struct spreadsheet_row *row = &roster->sheet.rows[i];
        if (is_excused(roster, row))
            name_row(row, "excused", path, sink);
        else if (!has_submission(roster, row) && !is_points_row(roster, row) &&
                 (*row->cells->text || *spreadsheet_get(row, roster->keys)))
            name_row(row, "with no submission", path, sink);
    }
    size_t without_row = 0;
    for (size_t i = 0; i < roster->class->count; i++) {
        if (roster->rows[i])
            continue;
        sink_warn(sink, path, "no row is for %s, whose mark is not in the file",
                  submission_label(&roster->class->items[i]).text);
        without_row++;
    }
    return without_row;
}

void roster_free(struct roster *roster)
{
    spreadsheet_free(&roster->sheet);
    free(roster->rows);
}

enum { ROSTER_MAX_MIB = 64 };

bool upload_prepare(struct upload *upload, const struct submissions *class,
                    const struct gradebook *book, struct diag *diag)
{
    const char *column = upload->column ? upload->column : "Grade";
    struct buf bytes = {0};
    const bool ok = file_read(disk_file(upload->roster_path), ROSTER_MAX_MIB, &bytes, diag) &&
                    roster_read(&upload->roster, buf_span(&bytes), column, class, diag);
    buf_free(&bytes);
    if (ok)
        roster_check_points(&upload->roster, book->points, upload->roster_path, book->sink);
    return ok || diag_in(diag, upload->roster_path);
}

bool upload_write(struct upload *upload, const struct gradebook *book, struct diag *diag)
{
    struct buf text = {0};
    for (const struct author_total *next = book->totals; next != END_OF(book->totals, book->count);
         next++) {
        author_total_comment(next, book, &text);
        roster_fill(&upload->roster, next->submission, next->score, buf_string(&text));
        buf_clear(&text);
    }
    upload->without_row = roster_name_leftovers(&upload->roster, upload->roster_path, book->sink);
    spreadsheet_write(&upload->roster.sheet, &text);
    const bool ok = outfile_write(&upload->output->file, buf_span(&text), diag);
    buf_free(&text);
    return ok || output_failed(upload->output, diag);
}
