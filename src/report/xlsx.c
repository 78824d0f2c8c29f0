/*
 * The report as a workbook, with a sheet for each kind of row. Every cell has a type, so a
 * spreadsheet guesses nothing: 00417 and =1+1 stay text. If a limit of the format cuts something
 * off, a note takes its place and the user is warned.
 *
 * libxlsxwriter keeps the rows in temporary files, and ignores a failure to write them. So errno is
 * checked after each use of it. It can only write to a path, so it is given that of a memory file.
 */
#include "base/diag.h"
#include "base/library.h"
#include "files/tree.h"
#include "report/markup.h"
#include "report/reports.h"
#include "text/utf8.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>
#include <xlsxwriter.h>

/* clang-format off */
#define XLSX_FUNCTIONS(X) \
    X(workbook_new_opt) X(workbook_add_worksheet) X(workbook_add_format) X(workbook_close) \
    X(format_set_bold) X(format_set_font_color) X(format_set_num_format) \
    X(worksheet_write_string) X(worksheet_write_number) X(worksheet_set_column) \
    X(worksheet_freeze_panes) X(worksheet_autofilter) X(worksheet_ignore_errors)

/* clang-format on */

static struct {
    XLSX_FUNCTIONS(LIBRARY_POINTER)
} lxw;

static struct library library = LIBRARY(XLSX_SONAME, lxw, XLSX_FUNCTIONS);

enum {
    /* The format allows 1,048,576 rows. One is for the header, and one is kept for a note. */
    MAX_ROWS = 1048576 - 2,
    MAX_CELL_LENGTH = 32767,
    MAX_COLUMN_WIDTH = 80,
    MAX_SHEETS = 3,
};

enum cell_style { CELL_TEXT, CELL_HEADING, CELL_ALARM, CELL_COUNT, CELL_DECIMAL, CELL_STYLES };

struct worksheet {
    lxw_worksheet *out;
    size_t *widths; /* of the columns, in characters; NULL until the header is written */
    size_t rows;    /* below the header, including any that did not fit */
};

struct xlsx {
    int fd; /* of the memory file; 0 until it is open */
    lxw_workbook *book;
    lxw_format *formats[CELL_STYLES];
    struct worksheet sheets[MAX_SHEETS]; /* in the order of the run's sheets */
    size_t cells_cut;
    struct buf field;
    struct buf cell;
};

/* Fails unless the library SUCCEEDED and lost no data. Clear errno before calling the library. */
static bool check(bool succeeded, struct diag *diag)
{
    /* Other values of errno come from looking for a temporary folder, and are harmless. */
    const bool lost_data = errno == ENOMEM || errno == ENOSPC || errno == EDQUOT ||
                           errno == EFBIG || errno == EIO || errno == EMFILE;
    return (succeeded && !lost_data) ||
           diag_fail(diag, NOWHERE, "in libxlsxwriter's temporary files: %s",
                     lost_data ? strerror(errno)
                               : "writing failed; check that TMPDIR has free space");
}

static void add_formats(lxw_workbook *book, lxw_format *formats[CELL_STYLES])
{
    enum { DARK_RED = 0xB8231D };
    /* The other styles stay NULL: the library looks up a format with no settings for every cell. */
    formats[CELL_HEADING] = lxw.workbook_add_format(book);
    formats[CELL_ALARM] = lxw.workbook_add_format(book);
    formats[CELL_DECIMAL] = lxw.workbook_add_format(book);
    lxw.format_set_bold(formats[CELL_HEADING]);
    lxw.format_set_bold(formats[CELL_ALARM]);
    lxw.format_set_font_color(formats[CELL_ALARM], DARK_RED);
    lxw.format_set_num_format(formats[CELL_DECIMAL], "0.00");
}

static bool begin(struct report *report, struct diag *diag)
{
    struct xlsx *xlsx = report->state;
    if (!library_load(&library, diag))
        return false;
    xlsx->fd = memfd_create("workbook", MFD_CLOEXEC);
    if (xlsx->fd < 0)
        return diag_fail_errno(diag);

    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", xlsx->fd);
    errno = 0;
    xlsx->book = lxw.workbook_new_opt(path, &(lxw_workbook_options){.constant_memory = true});
    bool ok = xlsx->book != NULL;
    if (ok)
        add_formats(xlsx->book, xlsx->formats);
    for (size_t i = 0; ok && report->run->sheets[i]; i++) {
        assert(i < MAX_SHEETS);
        xlsx->sheets[i].out = lxw.workbook_add_worksheet(xlsx->book, report->run->sheets[i]->name);
        ok = xlsx->sheets[i].out != NULL;
    }
    return check(ok, diag);
}

/* A spreadsheet reads _x0041_ as the letter A, so the underscore of such text is escaped. */
static bool starts_with_a_code(struct span text)
{
    if (text.len < strlen("_x0041_") || !span_starts_with(text, "_x"))
        return false;
    const struct span digits = {text.data + 2, 4};
    return span_only_has(digits, "0123456789abcdefABCDEF") && text.data[6] == '_';
}

static void add_escaped(struct span text, struct buf *out)
{
    const char *start = text.data;
    for (; text.len > 0; text = span_skip(text, 1)) {
        if (starts_with_a_code(text)) {
            markup_make_legal(out, span_between(start, text.data));
            buf_add_string(out, "_x005F");
            start = text.data;
        }
    }
    markup_make_legal(out, span_between(start, text.data));
}

static bool write_cell(struct xlsx *xlsx, lxw_worksheet *out, size_t row, size_t column,
                       enum cell_style style, struct span text)
{
    enum { ROOM_FOR_A_NOTE = 100 };
    struct buf *cell = &xlsx->cell;
    buf_clear(cell);
    add_escaped(text, cell);
    if (cell->len > MAX_CELL_LENGTH) {
        buf_set_len(cell, utf8_prefix(buf_span(cell), MAX_CELL_LENGTH - ROOM_FOR_A_NOTE).len);
        buf_printf(cell, "... [truncated: a cell cannot hold all %zu characters; see the CSV]",
                   utf8_length(text));
        xlsx->cells_cut++;
    }
    if (style == CELL_COUNT || style == CELL_DECIMAL)
        return !lxw.worksheet_write_number(out, (lxw_row_t)row, (lxw_col_t)column,
                                           strtod(cell->data, NULL), xlsx->formats[style]);
    return cell->len == 0 || !lxw.worksheet_write_string(out, (lxw_row_t)row, (lxw_col_t)column,
                                                         cell->data, xlsx->formats[style]);
}

/* Makes a column of WIDTH wide enough for TEXT and a MARGIN. */
static void widen(size_t *width, struct span text, size_t margin)
{
    const size_t wanted = utf8_width(utf8_prefix(text, 3 * (size_t)MAX_COLUMN_WIDTH)) + margin;
    *width = MAX(*width, MIN(wanted, MAX_COLUMN_WIDTH));
}

/* This waits for the first row, because the columns of SHEET can change until then. */
static bool write_header_once(struct xlsx *xlsx, struct worksheet *worksheet,
                              const struct sheet *sheet)
{
    enum { ROOM_FOR_A_FILTER_BUTTON = 4 };
    if (worksheet->widths)
        return true;
    worksheet->widths = xcalloc(sheet->count, sizeof *worksheet->widths);
    bool ok = true;
    for (size_t i = 0; ok && i < sheet->count; i++) {
        const struct span name = span_of(sheet->columns[i].name);
        ok = write_cell(xlsx, worksheet->out, 0, i, CELL_HEADING, name);
        widen(&worksheet->widths[i], name, ROOM_FOR_A_FILTER_BUTTON);
    }
    return ok;
}

static enum cell_style style_of(const struct record *record, size_t column)
{
    if (record->fields[column].type == FIELD_NUMBER)
        return record->fields[column].places > 0 ? CELL_DECIMAL : CELL_COUNT;
    const bool failure =
        record->outcome == ROW_BAD && record->sheet->columns[column].fit == FIT_OUTCOME;
    return failure ? CELL_ALARM : CELL_TEXT;
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    struct xlsx *xlsx = report->state;
    size_t index = 0;
    while (report->run->sheets[index] != record->sheet)
        index++;
    struct worksheet *worksheet = &xlsx->sheets[index];
    if (++worksheet->rows > MAX_ROWS)
        return true;

    errno = 0;
    bool ok = write_header_once(xlsx, worksheet, record->sheet);
    for (size_t i = 0; ok && i < record->sheet->count; i++) {
        const struct span text = field_format(&record->fields[i], &xlsx->field);
        ok = write_cell(xlsx, worksheet->out, worksheet->rows, i, style_of(record, i), text);
        widen(&worksheet->widths[i], text, 2);
    }
    return check(ok, diag);
}

static bool finish_sheet(const struct report *report, struct worksheet *worksheet,
                         const struct sheet *sheet)
{
    lxw_worksheet *out = worksheet->out;
    bool ok = write_header_once(report->state, worksheet, sheet);
    /* The library refuses a filter that ends above the last row written, so the note is last. */
    ok = ok && !lxw.worksheet_autofilter(out, 0, 0, (lxw_row_t)MIN(worksheet->rows, MAX_ROWS),
                                         (lxw_col_t)(sheet->count - 1));
    if (ok && worksheet->rows > MAX_ROWS) {
        char note[128];
        snprintf(note, sizeof note,
                 "sheet '%s' is full, and leaves out %zu of the rows; see the CSV", sheet->name,
                 worksheet->rows - MAX_ROWS);
        ok = write_cell(report->state, out, MAX_ROWS + 1, 0, CELL_ALARM, span_of(note));
        sink_warn(report->run->sink, report->output->name, "%s", note);
    }
    for (lxw_col_t i = 0; ok && i < sheet->count; i++)
        ok = !lxw.worksheet_set_column(out, i, i, (double)worksheet->widths[i], NULL);
    lxw.worksheet_freeze_panes(out, 1, 0);
    /* Unless that error is ignored, a spreadsheet offers to turn each id into a number. */
    return ok &&
           !lxw.worksheet_ignore_errors(out, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
}

static bool end(struct report *report, struct diag *diag)
{
    /* A larger zip would need Zip64, which spreadsheets refuse. */
    enum { MAX_MIB = 4095 };
    struct xlsx *xlsx = report->state;
    if (xlsx->cells_cut > 0)
        sink_warn(report->run->sink, report->output->name,
                  "%zu of its cells were truncated to %d characters; see the CSV", xlsx->cells_cut,
                  MAX_CELL_LENGTH);
    errno = 0;
    bool ok = true;
    for (size_t i = 0; ok && report->run->sheets[i]; i++)
        ok = finish_sheet(report, &xlsx->sheets[i], report->run->sheets[i]);
    ok &= lxw.workbook_close(xlsx->book) == LXW_NO_ERROR;
    xlsx->book = NULL;
    struct buf *zip = &xlsx->cell;
    if (!check(ok, diag) || !file_read_fd(xlsx->fd, MAX_MIB, zip, diag))
        return false;

    /* A zip ends with the length of its comment, in two bytes, and then the comment. */
    zip->data[zip->len - 2] = (char)strlen(WORKBOOK_COMMENT);
    buf_add_string(zip, WORKBOOK_COMMENT);
    return report_write(report, zip, diag);
}

static void release(void *state)
{
    struct xlsx *xlsx = state;
    /* Closing a workbook is the only way to free it. */
    if (xlsx->book)
        lxw.workbook_close(xlsx->book);
    if (xlsx->fd > 0)
        close(xlsx->fd);
    for (size_t i = 0; i < MAX_SHEETS; i++)
        free(xlsx->sheets[i].widths);
    buf_free(&xlsx->field);
    buf_free(&xlsx->cell);
}

const struct report_format xlsx_format = {
    .state_size = sizeof(struct xlsx),
    .begin = begin,
    .row = add_row,
    .end = end,
    .release = release,
};
