/*
 * A workbook with a sheet for each kind of row, written by libxlsxwriter. Every cell has a type, so
 * a spreadsheet guesses nothing: 00417 and =1+1 stay text. The library keeps one row in memory and
 * the rest in temporary files. It can only write to a path, so the workbook is put together in a
 * file in memory and then copied to the report.
 */
#include "base/library.h"
#include "base/utf8.h"
#include "report/reports.h"
#include "report/xlsx_cell.h"

#include <assert.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>
#include <xlsxwriter.h>

/* clang-format off */
#define XLSX_FUNCTIONS(X) \
    X(workbook_new_opt) X(workbook_add_worksheet) X(workbook_add_format) X(workbook_close) \
    X(lxw_strerror) X(format_set_bold) X(format_set_font_color) X(format_set_num_format) \
    X(worksheet_write_string) X(worksheet_write_number) X(worksheet_set_column) \
    X(worksheet_freeze_panes) X(worksheet_autofilter) X(worksheet_ignore_errors) \
    X(lxw_workbook_free)
/* clang-format on */

static struct {
    XLSX_FUNCTIONS(LIBRARY_POINTER)
} lxw;
static struct library library = LIBRARY(XLSX_SONAME, lxw, XLSX_FUNCTIONS);

enum { MAX_SHEETS = 3, WIDEST_COLUMN = 80, DARK_RED = 0xB3261E };

/* The header takes one row, and the last is kept for a note. */
enum { MOST_ROWS = LXW_ROW_MAX - 2 };

struct worksheet {
    const struct sheet *sheet;
    lxw_worksheet *cells;
    size_t *widths; /* NULL until it has a header */
    size_t rows;
    size_t cut_cells;
};

struct workbook {
    lxw_workbook *book;
    FILE *file;
    lxw_format *strong;
    lxw_format *failure;
    lxw_format *decimal;
    struct worksheet sheets[MAX_SHEETS];
    size_t count;
    struct buf scratch;
    struct buf text;
};

/*
 * The library passes over most failures of its own, and would finish a workbook with holes in it.
 * They still show in errno, which must be cleared before the calls that this checks.
 */
static bool check(lxw_error error, struct diag *diag)
{
    if (errno == ENOMEM || errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO ||
        errno == EMFILE)
        return diag_fail(diag, NOWHERE, "in a temporary file: %m");
    return error == LXW_NO_ERROR || diag_fail(diag, NOWHERE, "%s", lxw.lxw_strerror(error));
}

static bool add_formats(struct workbook *workbook)
{
    if (!(workbook->strong = lxw.workbook_add_format(workbook->book)) ||
        !(workbook->failure = lxw.workbook_add_format(workbook->book)) ||
        !(workbook->decimal = lxw.workbook_add_format(workbook->book)))
        return false;
    lxw.format_set_bold(workbook->strong);
    lxw.format_set_bold(workbook->failure);
    lxw.format_set_font_color(workbook->failure, DARK_RED);
    lxw.format_set_num_format(workbook->decimal, "0.00");
    return true;
}

static bool add_sheets(struct workbook *workbook, const struct sheet *const *sheets)
{
    for (; *sheets; sheets++) {
        assert(workbook->count < MAX_SHEETS);
        lxw_worksheet *cells = lxw.workbook_add_worksheet(workbook->book, (*sheets)->name);
        if (!cells)
            return false;
        workbook->sheets[workbook->count++] = (struct worksheet){*sheets, .cells = cells};
    }
    return true;
}

static bool begin(struct report *report, struct diag *diag)
{
    struct workbook *workbook = report->state;
    if (!library_load(&library, diag))
        return false;
    const int fd = memfd_create("workbook", MFD_CLOEXEC);
    if (fd < 0 || !(workbook->file = fdopen(fd, "r")))
        return diag_fail_errno(diag);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    errno = 0;
    workbook->book = lxw.workbook_new_opt(path, &(lxw_workbook_options){.constant_memory = true});
    const bool ok =
        workbook->book && add_formats(workbook) && add_sheets(workbook, report->run->sheets);
    return check(ok ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE, diag);
}

static lxw_error write_cell(struct workbook *workbook, struct worksheet *sheet, size_t column,
                            const struct field *field, lxw_format *format)
{
    const struct span text = field_spell(field, &workbook->scratch);
    if (text.len == 0)
        return LXW_NO_ERROR;
    const size_t width = utf8_width(utf8_prefix(text, 3 * (size_t)WIDEST_COLUMN));
    sheet->widths[column] = MAX(sheet->widths[column], width);
    if (field->type == FIELD_NUMBER)
        return lxw.worksheet_write_number(sheet->cells, (lxw_row_t)sheet->rows, (lxw_col_t)column,
                                          (double)field->number / (double)field_scale(field),
                                          field->places > 0 ? workbook->decimal : NULL);
    buf_clear(&workbook->text);
    sheet->cut_cells += !xlsx_cell_add(text, &workbook->text);
    return lxw.worksheet_write_string(sheet->cells, (lxw_row_t)sheet->rows, (lxw_col_t)column,
                                      buf_string(&workbook->text), format);
}

static lxw_error write_header_once(struct workbook *workbook, struct worksheet *sheet)
{
    lxw_error error = LXW_NO_ERROR;
    if (sheet->widths)
        return error;
    sheet->widths = xcalloc(sheet->sheet->count, sizeof *sheet->widths);
    for (size_t i = 0; !error && i < sheet->sheet->count; i++) {
        const struct field name = field_string(sheet->sheet->columns[i].name);
        error = write_cell(workbook, sheet, i, &name, workbook->strong);
        /* The button of the filter covers about this much. */
        sheet->widths[i] += 2;
    }
    return error;
}

static bool write_row(struct report *report, const struct record *record, struct diag *diag)
{
    struct workbook *workbook = report->state;
    struct worksheet *sheet = workbook->sheets;
    for (; sheet->sheet != record->sheet; sheet++)
        assert(sheet + 1 < workbook->sheets + workbook->count);
    errno = 0;
    lxw_error error = write_header_once(workbook, sheet);
    sheet->rows++;
    for (size_t i = 0; !error && sheet->rows <= MOST_ROWS && i < record->sheet->count; i++) {
        const bool alarming =
            record->outcome == ROW_BAD && record->sheet->columns[i].fit == FIT_OUTCOME;
        error =
            write_cell(workbook, sheet, i, &record->fields[i], alarming ? workbook->failure : NULL);
    }
    return check(error, diag);
}

static lxw_error note_cuts(const struct report *report, const struct worksheet *sheet)
{
    const struct workbook *workbook = report->state;
    if (sheet->cut_cells > 0)
        sink_warn(report->run->sink, report->output->name,
                  "sheet '%s' has %zu of its cells cut short, since a cell holds %d characters; "
                  "the CSV has them whole",
                  sheet->sheet->name, sheet->cut_cells, XLSX_CELL_MAX);
    if (sheet->rows <= MOST_ROWS)
        return LXW_NO_ERROR;
    char note[128];
    snprintf(note, sizeof note, "sheet '%s' is full, and leaves out %zu rows; the CSV has them all",
             sheet->sheet->name, sheet->rows - MOST_ROWS);
    sink_warn(report->run->sink, report->output->name, "%s", note);
    return lxw.worksheet_write_string(sheet->cells, MOST_ROWS + 1, 0, note, workbook->failure);
}

static lxw_error finish_sheet(const struct report *report, struct worksheet *sheet)
{
    lxw_error error = write_header_once(report->state, sheet);
    for (lxw_col_t i = 0; !error && i < sheet->sheet->count; i++)
        error = lxw.worksheet_set_column(sheet->cells, i, i,
                                         (double)MIN(sheet->widths[i] + 2, WIDEST_COLUMN), NULL);
    lxw.worksheet_freeze_panes(sheet->cells, 1, 0);
    if (!error)
        error = lxw.worksheet_autofilter(sheet->cells, 0, 0, (lxw_row_t)MIN(sheet->rows, MOST_ROWS),
                                         (lxw_col_t)(sheet->sheet->count - 1));
    /* Or else each id and answer would carry an offer to turn it into a number. */
    if (!error)
        error = lxw.worksheet_ignore_errors(sheet->cells, LXW_IGNORE_NUMBER_STORED_AS_TEXT,
                                            "A1:XFD1048576");
    return error ? error : note_cuts(report, sheet);
}

static bool end(struct report *report, struct diag *diag)
{
    struct workbook *workbook = report->state;
    for (size_t i = 0; i < workbook->count; i++) {
        errno = 0;
        if (!check(finish_sheet(report, &workbook->sheets[i]), diag))
            return false;
    }
    errno = 0;
    const lxw_error error = lxw.workbook_close(workbook->book);
    workbook->book = NULL;
    return check(error, diag) &&
           file_read_fd(fileno(workbook->file), SIZE_MAX / MIB / 2, &workbook->text, diag) &&
           report_write(report, &workbook->text, diag);
}

static void release(void *state)
{
    struct workbook *workbook = state;
    if (workbook->book)
        lxw.lxw_workbook_free(workbook->book);
    if (workbook->file)
        fclose(workbook->file);
    for (size_t i = 0; i < workbook->count; i++)
        free(workbook->sheets[i].widths);
    buf_free(&workbook->scratch);
    buf_free(&workbook->text);
}

const struct report_format xlsx_format = {
    .state_size = sizeof(struct workbook),
    .begin = begin,
    .row = write_row,
    .end = end,
    .release = release,
    .signature = "xl/worksheets/sheet1.xml",
};
