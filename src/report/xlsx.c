/*
 * The report as a workbook, with a sheet for each kind of row. Every cell has a type, so a
 * spreadsheet guesses nothing: 00417 and =1+1 stay text. Where a limit of the format cuts
 * something, a note stands in its place and the user is warned.
 */
#include "base/utf8.h"
#include "report/markup.h"
#include "report/reports.h"
#include "report/workbook.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* The header takes one row, and the last is kept for a note. */
enum { MOST_ROWS = WORKSHEET_MAX_ROWS - 2, MAX_SHEETS = 3, WIDEST_COLUMN = 80 };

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
    if (out->rows == MOST_ROWS) {
        xlsx->rows_left_out[index]++;
        return true;
    }
    out->rows++;
    for (size_t i = 0; i < out->columns; i++) {
        const struct span text = field_spell(&record->fields[i], &xlsx->scratch);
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
