/*
 * libcsv gives the text of each cell, but not its place. Fed one byte at a time, it reports a cell
 * at the byte that ends it, so the place is known too, and a new value can be spliced in:
 *
 *     "Student, Alpha",1001,,90    becomes    "Student, Alpha",1001,100.00,90
 */
#include "judge/roster/spreadsheet.h"

#include "text/decode.h"
#include "text/separator.h"
#include "text/utf8.h"

#include <assert.h>
#include <csv.h>
#include <stdlib.h>

struct csv_reader {
    struct spreadsheet *sheet;
    struct spreadsheet_row row;
    size_t start; /* of the cell that is being read */
    size_t at;
    size_t line;
    size_t cell_line;
    size_t spanning_line; /* where the first cell of several lines starts; 0 if there is none */
};

static void add_cell(struct spreadsheet_row *row, struct spreadsheet_cell cell)
{
    row->cells = array_grow(row->cells, row->count, sizeof *row->cells);
    row->cells[row->count++] = cell;
}

static void end_cell(void *text, size_t length, void *context)
{
    struct csv_reader *reader = context;
    char *copy = xstrndup(length > 0 ? text : "", length);
    if (reader->row.count == 0)
        reader->row.line = reader->cell_line;
    if (reader->spanning_line == 0 && reader->line != reader->cell_line)
        reader->spanning_line = reader->cell_line;
    add_cell(&reader->row, (struct spreadsheet_cell){copy, reader->start, reader->at, NULL});
    reader->start = reader->at + 1;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct csv_reader *reader = context;
    struct spreadsheet *sheet = reader->sheet;
    reader->start = reader->at + 1;
    if (reader->row.count == 0)
        return;
    reader->row.written = reader->row.count;
    sheet->rows = array_grow(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count++] = reader->row;
    reader->row = (struct spreadsheet_row){0};
}

static void free_rows(struct spreadsheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++) {
        for (size_t j = 0; j < sheet->rows[i].count; j++) {
            free(sheet->rows[i].cells[j].text);
            free(sheet->rows[i].cells[j].replacement);
        }
        free(sheet->rows[i].cells);
    }
    free(sheet->rows);
    sheet->rows = NULL;
    sheet->count = 0;
}

static bool feed(struct csv_parser *parser, struct csv_reader *reader)
{
    for (const char *text = buf_string(&reader->sheet->text); text[reader->at]; reader->at++) {
        const char *next = &text[reader->at];
        if (reader->at == reader->start)
            reader->cell_line = reader->line;
        if (csv_parse(parser, next, 1, end_cell, end_row, reader) != 1)
            return false;
        reader->line += next[0] == '\n' || (next[0] == '\r' && next[1] != '\n');
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    return csv_fini(parser, end_cell, end_row, reader) == 0;
}

/*
 * Splits the text into rows, and returns the line of a faulty cell, or 0. Unless STRICT, stray
 * quotes are taken as text, but then no cell may span lines: one could swallow a student's row.
 */
static size_t split(struct spreadsheet *sheet, bool strict)
{
    struct csv_reader reader = {.sheet = sheet, .line = 1, .cell_line = 1};
    struct csv_parser parser;
    free_rows(sheet);
    csv_init(&parser, CSV_REPALL_NL | (strict ? CSV_STRICT : 0));
    csv_set_realloc_func(&parser, xrealloc);
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    const bool whole = feed(&parser, &reader);
    end_row(0, &reader);
    csv_free(&parser);
    if (!whole)
        return reader.cell_line;
    return strict ? 0 : reader.spanning_line;
}

/* How like a table the first rows are: most of all how many have one width, and then that width. */
static uint64_t regularity(const struct spreadsheet *sheet)
{
    enum { ENOUGH_ROWS = 50 };
    uint64_t best = 0;
    for (size_t i = 0; i < sheet->count && i < ENOUGH_ROWS; i++) {
        uint64_t alike = 0;
        for (size_t j = 0; j < sheet->count && j < ENOUGH_ROWS; j++)
            alike += sheet->rows[j].count == sheet->rows[i].count;
        const uint64_t measure = alike << 32 | sheet->rows[i].count;
        if (sheet->rows[i].count > 1 && measure > best)
            best = measure;
    }
    return best;
}

static uint64_t rate_separator(char separator, void *context)
{
    struct spreadsheet *sheet = context;
    sheet->separator = separator;
    split(sheet, false);
    return regularity(sheet);
}

static bool encode(const struct spreadsheet *sheet, struct span text, struct buf *out)
{
    buf_add(out, sheet->encoding.mark);
    if (!sheet->encoding.name) {
        buf_add(out, text);
        return true;
    }
    return encoding_convert("UTF-8", sheet->encoding.name, text, out);
}

/* Some encodings have two forms of a character, and writing the file back would change one. */
static bool encodes_back_to(const struct spreadsheet *sheet, struct span bytes)
{
    struct buf again = {0};
    encode(sheet, buf_span(&sheet->text), &again);
    const bool same = span_equal(bytes, buf_span(&again));
    buf_free(&again);
    return same;
}

static bool may_split_a_character(const struct spreadsheet *sheet)
{
    const struct span text = buf_span(&sheet->text);
    if (sheet->encoding.name || sheet->separator != '|')
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] == '|' && may_be_half_a_character(text, i))
            return true;
    return false;
}

bool spreadsheet_read(struct spreadsheet *sheet, struct span bytes, struct diag *diag)
{
    *sheet = (struct spreadsheet){0};
    sheet->encoding = decode(bytes, decode_stated_encoding(), &sheet->text);
    if (!encodes_back_to(sheet, bytes)) {
        buf_clear(&sheet->text);
        sheet->encoding = decode(bytes, NULL, &sheet->text);
    }
    if (strlen(buf_string(&sheet->text)) < sheet->text.len)
        return diag_fail(diag, NOWHERE,
                         "this is a workbook or other binary data; save it as CSV. If it is "
                         "text, " ENCODING_ADVICE);
    sheet->separator = separator_find(buf_span(&sheet->text), rate_separator, sheet);
    if (!sheet->separator)
        sheet->separator = ',';
    if (may_split_a_character(sheet))
        return diag_fail(
            diag, NOWHERE,
            "the file is not UTF-8, and a | in it may be half of a character; " ENCODING_ADVICE);
    const size_t line = split(sheet, true) == 0 ? 0 : split(sheet, false);
    return line == 0 ||
           diag_fail(diag, (struct position){.line = line}, "found a quote that is not closed");
}

const char *spreadsheet_get(const struct spreadsheet_row *row, size_t column)
{
    return column < row->count ? row->cells[column].text : "";
}

void spreadsheet_set(struct spreadsheet_row *row, size_t column, const char *text)
{
    const size_t end = row->cells[row->count - 1].end;
    while (row->count <= column)
        add_cell(row, (struct spreadsheet_cell){xstrdup(""), end, end, xstrdup("")});
    free(row->cells[column].replacement);
    row->cells[column].replacement = xstrdup(text);
}

void spreadsheet_add_encodable(const struct spreadsheet *sheet, struct span text, struct buf *out)
{
    const char *const encoding = sheet->encoding.name ? sheet->encoding.name : "ASCII";
    struct buf scratch = {0};
    for (struct span next; text.len > 0; text = span_skip(text, next.len)) {
        next = utf8_first(text);
        const bool fits =
            (uint8_t)next.data[0] < 0x80 || encoding_convert("UTF-8", encoding, next, &scratch);
        buf_add(out, fits ? next : span_of("?"));
    }
    buf_free(&scratch);
}

/* It keeps the quotes of the cell that it replaces. */
static void add_replacement(const struct spreadsheet *sheet, const struct spreadsheet_cell *cell,
                            struct buf *out)
{
    const char special[] = {sheet->separator, '"', '\r', '\n', '\0'};
    struct buf text = {0};
    spreadsheet_add_encodable(sheet, span_of(cell->replacement), &text);
    if (strpbrk(buf_string(&text), special) || sheet->text.data[cell->start] == '"') {
        const size_t room = 2 * text.len + 2;
        char *end = buf_reserve(out, room);
        buf_set_len(out, out->len + csv_write(end, room, buf_string(&text), text.len));
    } else {
        buf_add(out, buf_span(&text));
    }
    buf_free(&text);
}

void spreadsheet_write(const struct spreadsheet *sheet, struct buf *out)
{
    const char *old = buf_string(&sheet->text);
    struct buf text = {0};
    size_t copied = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        const struct spreadsheet_row *row = &sheet->rows[i];
        for (size_t j = 0; j < row->count; j++) {
            if (!row->cells[j].replacement)
                continue;
            buf_add(&text, span_between(old + copied, old + row->cells[j].start));
            if (j >= row->written)
                buf_add_char(&text, sheet->separator);
            add_replacement(sheet, &row->cells[j], &text);
            copied = row->cells[j].end;
        }
    }
    buf_add_string(&text, old + copied);
    const bool encoded = encode(sheet, buf_span(&text), out);
    assert(encoded);
    buf_free(&text);
}

void spreadsheet_free(struct spreadsheet *sheet)
{
    free_rows(sheet);
    buf_free(&sheet->text);
}
