/* Writing a workbook with libxlsxwriter, from cells that are ready to go into it. */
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

/* The format's limits. */
enum { WORKSHEET_MAX_ROWS = 1048576, CELL_MAX_LENGTH = 32767 };

enum cell_style { CELL_TEXT = 1, CELL_HEADING, CELL_ALARM, CELL_COUNT, CELL_DECIMAL, CELL_STYLES };

struct worksheet {
    const char *name;
    size_t columns;
    size_t *widths;   /* in characters */
    size_t rows;      /* below the header, which stays in view and can filter them */
    struct buf cells; /* in reading order: for each, a byte for its style, its text and a NUL */
};

/*
 * libxlsxwriter finishes a workbook with holes in it if its temporary files cannot be written. So
 * errno is read after it, where the failures that it passed over still show.
 * It can only write to a path, which is that of a file in memory.
 */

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

/* Fails if the library is not installed. */
static bool workbook_load_library(struct diag *diag)
{
    return library_load(&library, diag);
}

static void add_formats(lxw_workbook *book, lxw_format *formats[CELL_STYLES])
{
    enum { DARK_RED = 0xB8231D };
    for (enum cell_style style = CELL_TEXT; style < CELL_STYLES; style++)
        formats[style] = lxw.workbook_add_format(book);
    lxw.format_set_bold(formats[CELL_HEADING]);
    lxw.format_set_bold(formats[CELL_ALARM]);
    lxw.format_set_font_color(formats[CELL_ALARM], DARK_RED);
    lxw.format_set_num_format(formats[CELL_DECIMAL], "0.00");
}

static bool write_cells(lxw_worksheet *out, const struct worksheet *sheet,
                        lxw_format *const formats[CELL_STYLES])
{
    lxw_error error = LXW_NO_ERROR;
    struct span rest = buf_span(&sheet->cells);
    struct span cell;
    for (size_t i = 0; !error && span_split(&rest, '\0', &cell); i++) {
        const lxw_row_t row = (lxw_row_t)(i / sheet->columns);
        const lxw_col_t column = (lxw_col_t)(i % sheet->columns);
        const enum cell_style style = (uint8_t)cell.data[0];
        const char *text = cell.data + 1;
        if (style == CELL_COUNT || style == CELL_DECIMAL)
            error =
                lxw.worksheet_write_number(out, row, column, strtod(text, NULL), formats[style]);
        else if (*text)
            error = lxw.worksheet_write_string(out, row, column, text, formats[style]);
    }
    return !error;
}

static bool arrange(lxw_worksheet *out, const struct worksheet *sheet)
{
    for (size_t i = 0; i < sheet->columns; i++)
        if (lxw.worksheet_set_column(out, (lxw_col_t)i, (lxw_col_t)i, (double)sheet->widths[i],
                                     NULL))
            return false;
    lxw.worksheet_freeze_panes(out, 1, 0);
    /* Without the second, each id and answer would carry an offer to turn it into a number. */
    return !lxw.worksheet_autofilter(out, 0, 0, (lxw_row_t)sheet->rows,
                                     (lxw_col_t)(sheet->columns - 1)) &&
           !lxw.worksheet_ignore_errors(out, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
}

/* Other errors come of looking for a folder for temporary files, and do no harm. */
static bool lost_data(int error)
{
    return error == ENOMEM || error == ENOSPC || error == EDQUOT || error == EFBIG ||
           error == EIO || error == EMFILE;
}

static bool build(const struct worksheet sheets[], size_t count, int fd, struct diag *diag)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    errno = 0;
    lxw_workbook *book =
        lxw.workbook_new_opt(path, &(lxw_workbook_options){.constant_memory = true});
    lxw_format *formats[CELL_STYLES] = {0};
    bool ok = book != NULL;
    if (ok)
        add_formats(book, formats);
    for (const struct worksheet *sheet = sheets; ok && sheet < sheets + count; sheet++) {
        lxw_worksheet *out = lxw.workbook_add_worksheet(book, sheet->name);
        ok = out && write_cells(out, sheet, formats) && arrange(out, sheet) && !lost_data(errno);
    }
    /* Closing is also the only way to free it. */
    ok &= book && lxw.workbook_close(book) == LXW_NO_ERROR;
    return (ok && !lost_data(errno)) ||
           diag_fail(diag, NOWHERE, "in libxlsxwriter's temporary files: %m");
}

/* Puts the bytes of a workbook of these SHEETS in FILE. The library must be loaded. */
static bool workbook_write(const struct worksheet sheets[], size_t count, struct buf *file,
                           struct diag *diag)
{
    /* No zip is larger without an extension that spreadsheets refuse. */
    enum { LIMIT_MIB = 4095 };
    const int fd = memfd_create("workbook", MFD_CLOEXEC);
    if (fd < 0)
        return diag_fail_errno(diag);
    const bool ok = build(sheets, count, fd, diag) && file_read_fd(fd, LIMIT_MIB, file, diag);
    close(fd);
    return ok;
}

/*
 * The report as a workbook, with a sheet for each kind of row. Every cell has a type, so a
 * spreadsheet guesses nothing: 00417 and =1+1 stay text. Where a limit of the format cuts
 * something, a note stands in its place and the user is warned.
 */

/* The header takes one row, and the last is kept for a note. */
enum { MAX_ROWS = WORKSHEET_MAX_ROWS - 2, MAX_SHEETS = 3, WIDEST_COLUMN = 80 };

/* Its arrays go with the sheets of the run. */
struct xlsx {
    struct worksheet sheets[MAX_SHEETS];
    size_t rows_left_out[MAX_SHEETS];
    size_t cells_cut;
    struct buf scratch;
};

/* A spreadsheet reads _x0041_ as the letter A. */
static bool starts_with_a_code(struct span text)
{
    return text.len >= strlen("_x0041_") && text.data[0] == '_' && text.data[1] == 'x' &&
           span_only_has((struct span){text.data + 2, 4}, "0123456789abcdefABCDEF") &&
           text.data[6] == '_';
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

static void add_cell(struct xlsx *xlsx, struct buf *cells, enum cell_style style, struct span text)
{
    enum { ROOM_FOR_A_NOTE = 100 };
    buf_add_char(cells, (char)style);
    const size_t start = cells->len;
    add_escaped(text, cells);
    if (cells->len - start > CELL_MAX_LENGTH) {
        buf_set_len(cells,
                    utf8_prefix(buf_span(cells), start + CELL_MAX_LENGTH - ROOM_FOR_A_NOTE).len);
        buf_printf(cells, "... [cut short: a cell cannot hold all %zu characters; see the CSV]",
                   utf8_length(text));
        xlsx->cells_cut++;
    }
    buf_add_char(cells, '\0');
}

/* Makes a column of WIDTH wide enough for TEXT and a MARGIN. */
static void widen(size_t *width, struct span text, size_t margin)
{
    const size_t wanted = utf8_width(utf8_prefix(text, 3 * (size_t)WIDEST_COLUMN)) + margin;
    *width = MAX(*width, MIN(wanted, WIDEST_COLUMN));
}

static void start_once(struct xlsx *xlsx, struct worksheet *out, const struct sheet *sheet)
{
    enum { ROOM_FOR_A_BUTTON = 4 };
    if (out->name)
        return;
    *out = (struct worksheet){sheet->name, sheet->count,
                              .widths = xcalloc(sheet->count, sizeof *out->widths)};
    for (size_t i = 0; i < sheet->count; i++) {
        add_cell(xlsx, &out->cells, CELL_HEADING, span_of(sheet->columns[i].name));
        widen(&out->widths[i], span_of(sheet->columns[i].name), ROOM_FOR_A_BUTTON);
    }
}

static enum cell_style style_of(const struct record *record, size_t column)
{
    if (record->fields[column].type == FIELD_NUMBER)
        return record->fields[column].places > 0 ? CELL_DECIMAL : CELL_COUNT;
    const bool failure =
        record->outcome == ROW_BAD && record->sheet->columns[column].fit == FIT_OUTCOME;
    return failure ? CELL_ALARM : CELL_TEXT;
}

static bool begin(struct report *report, struct diag *diag)
{
    (void)report;
    return workbook_load_library(diag);
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct xlsx *xlsx = report->state;
    size_t index = 0;
    while (report->run->sheets[index] != record->sheet)
        index++;
    assert(index < MAX_SHEETS);
    struct worksheet *out = &xlsx->sheets[index];
    start_once(xlsx, out, record->sheet);
    if (out->rows == MAX_ROWS) {
        xlsx->rows_left_out[index]++;
        return true;
    }
    out->rows++;
    for (size_t i = 0; i < out->columns; i++) {
        const struct span text = field_format(&record->fields[i], &xlsx->scratch);
        add_cell(xlsx, &out->cells, style_of(record, i), text);
        widen(&out->widths[i], text, 2);
    }
    return true;
}

static void note_rows_left_out(const struct report *report, struct worksheet *out, size_t count)
{
    char note[128];
    snprintf(note, sizeof note, "sheet '%s' is full, and leaves out %zu of the rows; see the CSV",
             out->name, count);
    add_cell(report->state, &out->cells, CELL_ALARM, span_of(note));
    sink_warn(report->run->sink, report->output->name, "%s", note);
}

static bool end(struct report *report, struct diag *diag)
{
    struct xlsx *xlsx = report->state;
    size_t count = 0;
    for (; report->run->sheets[count]; count++) {
        assert(count < MAX_SHEETS);
        start_once(xlsx, &xlsx->sheets[count], report->run->sheets[count]);
        if (xlsx->rows_left_out[count] > 0)
            note_rows_left_out(report, &xlsx->sheets[count], xlsx->rows_left_out[count]);
    }
    if (xlsx->cells_cut > 0)
        sink_warn(report->run->sink, report->output->name,
                  "%zu of its cells had to be cut short, to %d characters; see the CSV",
                  xlsx->cells_cut, CELL_MAX_LENGTH);
    return workbook_write(xlsx->sheets, count, &xlsx->scratch, diag) &&
           report_write(report, &xlsx->scratch, diag);
}

static void release(void *state)
{
    struct xlsx *xlsx = state;
    for (size_t i = 0; i < MAX_SHEETS; i++) {
        free(xlsx->sheets[i].widths);
        buf_free(&xlsx->sheets[i].cells);
    }
    buf_free(&xlsx->scratch);
}

const struct report_format xlsx_format = {
    .state_size = sizeof(struct xlsx),
    .begin = begin,
    .row = add_row,
    .end = end,
    .release = release,
    .signature = "xl/worksheets/sheet1.xml",
};
