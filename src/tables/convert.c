#include "tables/convert.h"

#include "files/path.h"
#include "tables/catalog.h"
#include "tables/write.h"
#include "text/decode.h"
#include "text/shell.h"
#include "text/utf8.h"
#include "text/words.h"

#include <csv.h>
#include <stdlib.h>

/*
 * A file has one separator: the first of | tab ; and comma that appears on the lines with most of
 * its digits, or else spaces. A comma can also group digits, so it counts only if it ends a line's
 * first number or label:
 *
 *     6,"10,000"       sum,6,7,8          commas separate the cells
 *     6 10,000         pays 1,080 36      spaces separate them
 *
 * libcsv splits each line separately, so that a stray quote in a title affects nothing else.
 */

static size_t count_digits(struct span line)
{
    size_t count = 0;
    for (size_t i = 0; i < line.len; i++)
        count += is_digit(line.data[i]);
    return count;
}

static bool is_separated(struct span line, char separator)
{
    line = span_trim_start(line, " \t");
    const char *const found = memchr(line.data, separator, span_trim_end(line, " \t").len);
    for (const char *c = line.data; found && separator == ',' && c < found; c++)
        if (c[0] == ' ' && is_digit(c[1]))
            return false;
    return found != NULL;
}

static bool separates_most(struct span text, char separator)
{
    size_t separated = 0;
    size_t others = 0;
    for (struct span line; span_split(&text, '\n', &line);) {
        const size_t digits = count_digits(line);
        if (is_separated(line, separator))
            separated += digits;
        else if (separator == ',' && !line_opens_with_prose(line))
            others += 4 * digits; /* with one number per line, half the lines can have a comma */
        else if (!line_opens_with_prose(line))
            others += digits;
    }
    return separated > others;
}

static char choose_separator(struct span text)
{
    for (const char *separator = "|\t;,"; *separator; separator++)
        if (separates_most(text, *separator))
            return *separator;
    return ' ';
}

/* Returns CELL without Markdown's marks for emphasis, code or a formula. */
static struct span unmarked(struct span cell)
{
    static const char *const marks[] = {"**", "`", "$"};
    cell = span_trim_end(span_trim_start(cell, " "), " ");
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const size_t size = strlen(marks[i]);
        const struct span inside = {cell.data + size, cell.len - 2 * size};
        /* Stars may also be a row of lights. */
        if (cell.len > 2 * size && span_starts_with_nocase(cell, marks[i]) &&
            span_ends_with_nocase(cell, marks[i]) && !span_only_has(cell, "*. "))
            cell = inside;
    }
    return cell;
}

/*
 * Whether CELL only separates other cells or stands for an empty one: a dash, an arrow or a rule.
 */
static bool is_filler(struct span cell)
{
    return span_only_has(cell, "-:=+>/ \t") || span_equal_nocase(cell, "—") ||
           span_equal_nocase(cell, "–") || span_equal_nocase(cell, "→");
}

static void add_cell(struct node *row, struct span cell)
{
    cell = unmarked(cell);
    if (is_filler(cell))
        return;
    /* A spreadsheet adds decimals. Three zeros could be a group of thousands, so they stay. */
    const size_t zeros = span_ends_with(cell, ".00") ? 3 : span_ends_with(cell, ".0") ? 2 : 0;
    if (zeros > 0 && is_digit(cell.data[0]) &&
        span_only_has((struct span){cell.data, cell.len - zeros}, "0123456789,"))
        cell.len -= zeros;
    uint64_t number = 0;
    struct buf text = {0};
    if (words_read(cell, &number) == cell.len)
        buf_add_number(&text, number);
    else
        buf_add(&text, cell);
    node_add(row, NODE_SCALAR, row->at, buf_span(&text));
    buf_free(&text);
}

/* The row's column number counts the fields, and each cell records it as its own position. */
static void take_field(void *field, size_t length, void *context)
{
    struct node *row = context;
    row->at.column++;
    if (length > 0)
        add_cell(row, (struct span){field, length});
}

static void split_at(struct span line, char separator, struct node *row)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_realloc_func(&parser, xrealloc);
    csv_set_blk_size(&parser, line.len + 1);
    csv_parse(&parser, line.data, line.len, take_field, NULL, row);
    csv_fini(&parser, take_field, NULL, row);
    csv_free(&parser);
    row->at.column = 0;
}

static void split_at_spaces(struct span line, struct node *row)
{
    while (line.len > 0) {
        size_t length = 0;
        while (length < line.len && !strchr(" \t:=\"", line.data[length]))
            length++;
        add_cell(row, (struct span){line.data, length});
        line = span_skip(line, length + (length < line.len));
    }
}

/*
 * Splits TEXT, which may be CSV, tab-separated, Markdown or set out with spaces. Empty cells and
 * rows are left out, and a number in words becomes digits. Free the result with node_free.
 */
static struct node cells_read(const struct text *text)
{
    const char separator = choose_separator(text->all);
    struct node rows = {.kind = NODE_LIST, .at = {1, 0}, .text = xstrdup("")};
    struct position at = NOWHERE;
    for (struct span rest = text->all, line; span_split(&rest, '\n', &line);) {
        at.line++;
        const bool separated = separator != ' ' && memchr(line.data, separator, line.len);
        if (line_is_comment(line, &text->syntax) || (separator == '|' && !separated))
            continue;
        struct node *row = node_add(&rows, NODE_LIST, at, span_of(""));
        if (separated || separator == ',' || separator == ';')
            split_at(line, separator, row);
        else
            split_at_spaces(line, row);
        if (row->count == 0)
            node_free(&rows.items[--rows.count]);
    }
    return rows;
}

void cells_add_row(struct node *rows)
{
    node_add(rows, NODE_LIST, NOWHERE, span_of(""));
}

void cells_printf(struct node *rows, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    node_add(&rows->items[rows->count - 1], NODE_SCALAR, NOWHERE, buf_span(&text));
    buf_free(&text);
}

bool cell_is_number(const struct node *cell, uint64_t least, uint64_t most, uint64_t *number)
{
    return span_to_number(span_of(cell->text), most, number) && *number >= least;
}

/*
 * Whether LINE has `extends` or the key of one of TYPES, followed by a colon, where a YAML key can
 * start.
 */
static bool has_key(struct span line, const struct table_types *types)
{
    for (size_t i = 0; i <= types->count; i++) {
        const char *key = i < types->count ? types->all[i]->key : "extends";
        const char *found = memmem(line.data, line.len, key, strlen(key));
        if (!found)
            continue;
        const struct span before = span_trim_end(span_between(line.data, found), " \t\"'");
        const struct span after = span_between(found + strlen(key), span_end(line));
        if ((before.len == 0 || strchr("{,", before.data[before.len - 1])) &&
            span_starts_with_nocase(span_trim_start(after, " \"'"), ":"))
            return !span_starts_with_nocase(span_trim_start(line, "\""), CAPTION_START);
    }
    return false;
}

bool convert_finds_yaml_key(struct span bytes, const struct table_types *types)
{
    struct buf store = {0};
    struct text text = {.all = span_of("")};
    struct diag ignored;
    bool found = false;
    text_decode(bytes, &store, &text, &ignored);
    for (struct span line; !found && span_split(&text.all, '\n', &line);)
        found = has_key(line, types);
    buf_free(&store);
    return found;
}

/* Returns the type whose table TEXT seems to contain the largest PERCENT of, or NULL. */
static const struct table_type *likeliest(const struct text *text, const struct node *rows,
                                          const struct table_types *types, unsigned *percent)
{
    const struct table_type *best = NULL;
    *percent = 0;
    for (size_t i = 0; i < types->count; i++) {
        const struct table_type *type = types->all[i];
        const unsigned found = type->recognise ? type->recognise(text, rows) : 0;
        if (found > *percent) {
            best = type;
            *percent = found;
        }
    }
    return best;
}

/* Adds the caption that TEXT starts with, without the quotes of CSV or the escapes of Markdown. */
static void add_caption(struct span text, struct buf *out)
{
    struct span line = {text.data, 0};
    span_split(&text, '\n', &line);
    const bool quoted = span_starts_with(line, "\"");
    line = span_trim_end(span_skip(line, quoted), "\r");
    if (!span_starts_with_nocase(line, CAPTION_START))
        return;
    if (quoted || !span_starts_with_nocase(span_trim_start(text, "\r\n"), "|"))
        line = span_trim_end(line, ",;\t");
    for (size_t i = strlen(CAPTION_START); i < line.len; i++) {
        i += line.data[i] == (quoted ? '"' : '\\');
        buf_add(out, (struct span){line.data + i, i < line.len});
    }
}

/*
 * Decoding makes Chinese punctuation ASCII, so the caption is taken from the raw bytes if it can
 * be.
 */
static char *description_of(struct span bytes, const struct text *text)
{
    struct buf caption = {0};
    encoding_take_mark(&bytes);
    const bool as_it_is = utf8_is_valid(bytes) && memchr(bytes.data, '\n', bytes.len) &&
                          !memchr(bytes.data, '\0', bytes.len);
    add_caption(as_it_is ? bytes : text->all, &caption);
    char *description = xstrdup(utf8_is_valid(buf_span(&caption)) ? buf_string(&caption) : "");
    buf_free(&caption);
    return description;
}

static bool refuse_unrecognised(const struct table_types *types, struct diag *diag)
{
    struct buf forms = {0};
    for (size_t i = 0; i < types->count; i++)
        if (types->all[i]->other_forms)
            buf_printf(&forms, "; or %s", types->all[i]->other_forms);
    diag_set(diag, (struct position){1, 0}, "expected a table in YAML%s", buf_string(&forms));
    buf_free(&forms);
    return false;
}

static bool convert_text(const struct text *text, const struct table_types *types,
                         struct table *table, struct diag *diag)
{
    struct node rows = cells_read(text);
    unsigned percent = 0;
    table->type = likeliest(text, &rows, types, &percent);
    if (table->type)
        table->values = xcalloc(1, table->type->size);
    const bool ok = table->type ? table->type->convert(text, &rows, table->values, diag)
                                : refuse_unrecognised(types, diag);
    node_free(&rows);
    return ok;
}

static bool is_workbook(struct span bytes)
{
    return span_starts_with_nocase(bytes, "PK\3\4") ||
           span_starts_with_nocase(bytes, "\xD0\xCF\x11\xE0");
}

bool convert_table(struct span bytes, const struct table_types *types, struct table *table,
                   struct diag *diag)
{
    if (is_workbook(bytes))
        return diag_fail(diag, NOWHERE, "found a workbook or an archive; save the table as CSV");
    struct buf store = {0};
    struct text text;
    const bool ok =
        text_decode(bytes, &store, &text, diag) && convert_text(&text, types, table, diag);
    if (ok)
        table->description = description_of(bytes, &text);
    buf_free(&store);
    return ok;
}

static const struct table_type *clear_type(const struct text *text, const struct table_types *types)
{
    enum { CLEAR_PERCENT = 50 };
    struct node rows = cells_read(text);
    unsigned percent = 0;
    const struct table_type *type = likeliest(text, &rows, types, &percent);
    node_free(&rows);
    return percent >= CLEAR_PERCENT ? type : NULL;
}

bool convert_suggest(struct span bytes, const char *name, const struct table_types *types,
                     struct diag *diag)
{
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    const struct table_type *type = NULL;
    if (text_decode(bytes, &store, &text, &ignored))
        type = clear_type(&text, types);
    buf_free(&store);
    if (!type)
        return false;
    struct buf command = {0};
    shell_add_path(&command, name);
    char *unused = path_unused("new", ".yaml");
    diag_set(
        diag, (struct position){1, 0},
        "found %s that are not in YAML; convert them with: ninegrid tables --format yaml%s >%s",
        type->key, command.data, unused);
    free(unused);
    buf_free(&command);
    return true;
}
