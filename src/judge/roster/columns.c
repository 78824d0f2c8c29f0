#include "judge/roster/columns.h"

#include "text/utf8.h"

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

const struct spreadsheet_row *roster_header(const struct roster *roster)
{
    return &roster->sheet.rows[roster->header];
}

bool roster_find_column(const struct roster *roster, const char *name, const char *option,
                        size_t *column, struct diag *diag)
{
    const size_t fitting = find_column(roster_header(roster), name, column);
    if (fitting == 1)
        return true;
    if (fitting == 0)
        return refuse_column(roster_header(roster), "no column's header starts with", name, option,
                             "", diag);
    return refuse_column(roster_header(roster), "more than one column's header starts with", name,
                         option, name, diag);
}

size_t roster_column_called(const struct roster *roster, const char *name)
{
    for (size_t i = 0; name && i < roster_header(roster)->count; i++)
        if (strcasecmp(roster_header(roster)->cells[i].text, name) == 0)
            return i;
    return NO_COLUMN;
}

/* The start of a header is not enough here: "Graded Survey" is some other assignment. */
static bool pick_default_column(struct roster *roster, const char *name, struct diag *diag)
{
    const struct spreadsheet_row *header = roster_header(roster);
    if (count_fitting(header, name, WHOLE_HEADER, &roster->marks) > 0)
        return roster_find_column(roster, name, "--column", &roster->marks, diag);
    /* GitHub Classroom has its own name for the column. */
    if (count_fitting(header, "points_awarded", WHOLE_HEADER, &roster->marks) == 1)
        return true;
    return refuse_column(header, "no column is called", name, "--column", "", diag);
}

bool roster_pick_column(struct roster *roster, const char *column, struct diag *diag)
{
    roster->header = find_header(&roster->sheet, column);
    if (roster->sheet.count == 0 || filled_cells(roster_header(roster)) < 2)
        return diag_fail(diag, NOWHERE,
                         "found no table; expected a header and a row for each student");
    if (!roster->options.column)
        return pick_default_column(roster, column, diag);
    return roster_find_column(roster, column, "--column", &roster->marks, diag);
}

bool ends_in_brackets(const struct spreadsheet_row *header, size_t column)
{
    const struct span name = span_of(spreadsheet_get(header, column));
    return span_ends_with(name, ")") || span_ends_with_nocase(name, "\uFF09");
}

bool roster_is_worksheet(const struct roster *roster)
{
    const char *cell = roster->header + 1 < roster->sheet.count
                           ? spreadsheet_get(roster_header(roster) + 1, 0)
                           : "";
    const char *number = cell + strcspn(cell, "0123456789");
    return number > cell && span_is_digits(span_of(number));
}

/* In any language, Moodle's is the last, after "Last modified (grade)". */
size_t roster_find_comments(const struct roster *roster)
{
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    size_t column = header->count - 1;
    if (find_column(header, "Feedback comments", &column) == 1)
        return column;
    if (!roster_is_worksheet(roster) || column <= roster->marks + 2)
        return NO_COLUMN;
    if (!*spreadsheet_get(header, column) || ends_in_brackets(header, column))
        return NO_COLUMN;
    return ends_in_brackets(header, column - 1) ? column : NO_COLUMN;
}
