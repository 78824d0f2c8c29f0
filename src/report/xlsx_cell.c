#include "report/xlsx_cell.h"

#include "base/utf8.h"
#include "report/markup.h"

/* A spreadsheet reads _x0041_ as the letter A. */
static bool starts_with_a_code(struct span text)
{
    if (text.len < strlen("_x0041_") || text.data[0] != '_' || text.data[1] != 'x' ||
        text.data[6] != '_')
        return false;
    return span_only_has((struct span){text.data + 2, 4}, "0123456789abcdefABCDEF");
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

bool xlsx_cell_add(struct span text, struct buf *out)
{
    enum { ROOM_FOR_A_NOTE = 100 };
    add_escaped(text, out);
    if (out->len <= XLSX_CELL_MAX)
        return true;
    buf_set_len(out, utf8_prefix(buf_span(out), XLSX_CELL_MAX - ROOM_FOR_A_NOTE).len);
    buf_printf(out, "... [cut short: a cell cannot hold all %zu characters; see the CSV]",
               utf8_length(text));
    return false;
}
