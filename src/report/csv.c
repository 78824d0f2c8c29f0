#include "report/csv.h"

#include "base/message.h"
#include "base/utf8.h"

/* A spreadsheet keeps this many digits of a number, and rounds the rest away. */
enum { SPREADSHEET_DIGITS = 15 };

static bool starts_a_formula(struct span text)
{
    uint32_t code = 0;
    utf8_read(text, &code);
    if (code > 0xFF00)
        code = code - 0xFF01 + '!'; /* a full-width form */
    return code == '=' || code == '+' || code == '-' || code == '@';
}

static bool is_ordinary(struct span text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] < ' ' || text.data[i] > '~' || text.data[i] == ',' || text.data[i] == '"')
            return false;
    return true;
}

void csv_format_cell(struct span text, enum csv_format format, struct buf *out)
{
    if (format == CSV_EXCEL && text.len > SPREADSHEET_DIGITS && span_is_digits(text)) {
        buf_add_grouped(out, text, '_');
        return;
    }
    const bool formula = starts_a_formula(text);
    if (!formula && is_ordinary(text)) {
        buf_add(out, text);
        return;
    }
    const bool quoted = memchr(text.data, ',', text.len) || memchr(text.data, '"', text.len) ||
                        memchr(text.data, '\n', text.len);
    buf_add_string(out, quoted ? "\"" : "");
    buf_add_string(out, formula ? "'" : "");
    const char *end = span_end(text);
    for (struct span part; span_split(&text, '"', &part);) {
        utf8_add_escaped(out, part, NEWLINES_KEPT);
        buf_add_string(out, span_end(part) < end ? "\"\"" : "");
    }
    buf_add_string(out, quoted ? "\"" : "");
}

static bool fail(const struct csv *csv, const struct diag *diag)
{
    say_diag(csv->name, "cannot write the report: ", diag);
    return false;
}

bool csv_open(struct csv *csv, const char *path, enum csv_format format, const char *header)
{
    struct diag diag;
    *csv =
        (struct csv){.name = path ? path : "standard output", .format = format, .header = header};
    return outfile_open(&csv->file, path, &diag) || fail(csv, &diag);
}

void csv_add(struct csv *csv, struct span text)
{
    if (csv->cells++ > 0)
        buf_add_char(&csv->row, ',');
    if (text.len > 0)
        csv_format_cell(text, csv->format, &csv->row);
}

void csv_add_string(struct csv *csv, const char *text)
{
    csv_add(csv, span_of(text));
}

void csv_add_number(struct csv *csv, uint64_t number)
{
    csv_add_string(csv, "");
    buf_add_number(&csv->row, number);
}

static const char *line_end(const struct csv *csv)
{
    return csv->format == CSV_EXCEL ? "\r\n" : "\n";
}

static void write_header(struct csv *csv)
{
    if (csv->header)
        fprintf(csv->file.stream, "%s%s%s", csv->format == CSV_EXCEL ? UTF8_BOM : "", csv->header,
                line_end(csv));
    csv->header = NULL;
}

bool csv_end_row(struct csv *csv)
{
    write_header(csv);
    buf_add_string(&csv->row, line_end(csv));
    struct diag diag;
    const bool ok = outfile_write(&csv->file, buf_span(&csv->row), &diag) || fail(csv, &diag);
    buf_clear(&csv->row);
    csv->cells = 0;
    return ok;
}

bool csv_spares(const struct csv *csv, struct listed_file file, const char *what)
{
    if (!outfile_replaces(&csv->file, file))
        return true;
    say_about(csv->name, "the report would replace %s; name another file", what);
    return false;
}

bool csv_has_header(const char *path, const char *header)
{
    struct buf start = {0};
    file_peek(path, strlen(UTF8_BOM) + strlen(header), &start);
    const bool found = span_contains(buf_span(&start), header);
    buf_free(&start);
    return found;
}

bool csv_flush(struct csv *csv)
{
    struct diag diag;
    write_header(csv);
    return outfile_flush(&csv->file, &diag) || fail(csv, &diag);
}

bool csv_commit(struct csv *csv)
{
    struct diag diag;
    return outfile_commit(&csv->file, &diag) || fail(csv, &diag);
}

void csv_close(struct csv *csv)
{
    outfile_close(&csv->file);
    buf_free(&csv->row);
}
