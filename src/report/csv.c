/* CSV reports, streamed a row at a time. */
#include "report/csv.h"

#include "report/reports.h"
#include "text/utf8.h"

/* A spreadsheet keeps this many digits of a number, and rounds the rest. */
enum { SPREADSHEET_DIGITS = 15 };

struct csv {
    bool has_header;
    struct buf line;
    struct buf scratch;
};

static bool starts_a_formula(struct span text)
{
    uint32_t code = text.len > 0 ? (uint8_t)text.data[0] : 0;
    if (code >= 0x80)
        utf8_read(text, &code);
    if (code > 0xFF00)
        code = code - 0xFF01 + '!'; /* a full-width form */
    return code == '=' || code == '+' || code == '-' || code == '@';
}

/* In many countries a spreadsheet splits cells at semicolons, so x;=1+1 would start a formula. */
static bool needs_quotes(char c, enum csv_dialect dialect)
{
    return c == ',' || c == '"' || c == '\n' || (c == ';' && dialect == CSV_EXCEL);
}

static bool needs_no_escaping(struct span text, enum csv_dialect dialect)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] < ' ' || text.data[i] > '~' || needs_quotes(text.data[i], dialect))
            return false;
    return !starts_a_formula(text);
}

static void add_escaped_cell(struct span text, enum csv_dialect dialect, struct buf *out)
{
    bool quoted = false;
    for (size_t i = 0; i < text.len; i++)
        quoted |= needs_quotes(text.data[i], dialect);
    buf_add_string(out, quoted ? "\"" : "");
    buf_add_string(out, starts_a_formula(text) ? "'" : "");
    const char *end = span_end(text);
    for (struct span part; span_split(&text, '"', &part);) {
        utf8_add_escaped(out, part, NEWLINES_KEPT);
        buf_add_string(out, span_end(part) < end ? "\"\"" : "");
    }
    buf_add_string(out, quoted ? "\"" : "");
}

void csv_add_cell(struct span text, enum csv_dialect dialect, struct buf *out)
{
    if (dialect == CSV_EXCEL && text.len > SPREADSHEET_DIGITS && span_is_digits(text))
        buf_add_grouped(out, text, '_');
    else if (needs_no_escaping(text, dialect))
        buf_add(out, text);
    else
        add_escaped_cell(text, dialect, out);
}

/* Adds a line with FIELDS, or the header if FIELDS is NULL. */
static void add_line(const struct report *report, const struct field *fields)
{
    struct csv *csv = report->state;
    const enum csv_dialect dialect = report->format == &excel_format ? CSV_EXCEL : CSV_PLAIN;
    if (!fields && dialect == CSV_EXCEL)
        buf_add_string(&csv->line, UTF8_BOM);
    for (size_t i = 0; i < report->sheet->count; i++) {
        const struct span text = fields ? field_format(&fields[i], &csv->scratch)
                                        : span_of(report->sheet->columns[i].name);
        if (i > 0)
            buf_add_char(&csv->line, ',');
        if (text.len > 0)
            csv_add_cell(text, dialect, &csv->line);
    }
    buf_add_string(&csv->line, dialect == CSV_EXCEL ? "\r\n" : "\n");
}

static void add_header_once(const struct report *report)
{
    struct csv *csv = report->state;
    if (!csv->has_header)
        add_line(report, NULL);
    csv->has_header = true;
}

static bool write_row(struct report *report, const struct record *record, struct diag *diag)
{
    struct csv *csv = report->state;
    add_header_once(report);
    add_line(report, record->fields);
    return report_write(report, &csv->line, diag);
}

static bool end(struct report *report, struct diag *diag)
{
    struct csv *csv = report->state;
    add_header_once(report);
    return report_write(report, &csv->line, diag);
}

static void release(void *state)
{
    struct csv *csv = state;
    buf_free(&csv->line);
    buf_free(&csv->scratch);
}

const struct report_format csv_format = {
    .state_size = sizeof(struct csv),
    .row = write_row,
    .end = end,
    .release = release,
};
const struct report_format excel_format = {
    .state_size = sizeof(struct csv),
    .row = write_row,
    .end = end,
    .release = release,
};
