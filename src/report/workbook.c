/*
 * libxlsxwriter finishes a workbook with holes in it if its temporary files cannot be written. So
 * errno is read after it, where the failures that it passed over still show.
 * It can only write to a path, which is that of a file in memory.
 */
#include "report/workbook.h"

#include "base/library.h"
#include "files/file.h"

#include <errno.h>
#include <sys/mman.h>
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

bool workbook_load_library(struct diag *diag)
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

bool workbook_write(const struct worksheet sheets[], size_t count, struct buf *file,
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
