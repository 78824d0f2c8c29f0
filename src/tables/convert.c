#include "tables/convert.h"

#include "files/path.h"
#include "tables/catalog.h"
#include "tables/write.h"
#include "text/decode.h"
#include "text/margins.h"
#include "text/separator.h"
#include "text/shell.h"
#include "text/utf8.h"
#include "text/words.h"

#include <csv.h>
#include <stdlib.h>

/* No row of a table is this long, and the cells of a longer line could take a lot of memory. */
enum { MAX_ROW_BYTES = 4096 };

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
    size_t zeros = 0;
    if (span_ends_with(cell, ".00"))
        zeros = strlen(".00");
    else if (span_ends_with(cell, ".0"))
        zeros = strlen(".0");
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

/* libcsv gets each line separately, so that a stray quote in a title affects nothing else. */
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

/* This also drops the punctuation of a map in JSON or in source code. */
static void split_at_spaces(struct span line, struct node *row)
{
    while (line.len > 0) {
        size_t length = 0;
        while (length < line.len && !strchr(" \t:=\"{}", line.data[length]))
            length++;
        add_cell(row, span_trim_end((struct span){line.data, length}, ",;"));
        line = span_skip(line, length + (length < line.len));
    }
}

struct node cells_split(struct span line, struct position at, char separator)
{
    struct node row = {.kind = NODE_LIST, .at = at};
    if (line.len > MAX_ROW_BYTES)
        return row;
    if (separator == ' ')
        split_at_spaces(line, &row);
    else
        split_at(line, separator, &row);
    return row;
}

struct row_search {
    struct span line;
    bool (*is_wanted)(const struct node *row);
};

/* Returns 1 if SEPARATOR gives a wanted row, or else 0. */
static uint64_t rate_separator(char separator, void *context)
{
    const struct row_search *search = context;
    struct node row = cells_split(search->line, NOWHERE, separator);
    const bool is_wanted = row.count > 0 && search->is_wanted(&row);
    node_free(&row);
    return is_wanted;
}

char cells_split_as(struct span line, struct position at, bool (*is_wanted)(const struct node *row),
                    struct node *row)
{
    struct row_search search = {line, is_wanted};
    char separator = separator_find(line, rate_separator, &search);
    if (!separator && rate_separator(' ', &search) > 0)
        separator = ' ';
    *row = separator ? cells_split(line, at, separator) : (struct node){0};
    return separator;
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
    text_decode(bytes, decode_stated_encoding(), &store, &text, &ignored);
    for (struct span line; !found && span_split(&text.all, '\n', &line);)
        found = has_key(line, types);
    buf_free(&store);
    return found;
}

/* Decodes BYTES, which may be a statement in a comment, as text_decode does. */
static bool read_text(struct span bytes, struct buf *store, struct text *text, struct diag *diag)
{
    if (!text_decode(bytes, decode_stated_encoding(), store, text, diag))
        return false;
    text_blank_margins(text, (struct data_syntax){0}, store);
    return true;
}

/* Gives TABLE the first of TYPES that TEXT has a table of, even a faulty one, and its values. */
static enum table_search find_any(const struct text *text, const struct table_types *types,
                                  struct table *table, struct diag *diag)
{
    for (size_t i = 0; i < types->count; i++) {
        const struct table_type *type = types->all[i];
        if (!type->find)
            continue;
        void *values = xcalloc(1, type->size);
        size_t line = 0;
        const enum table_search result = type->find(text, values, &line, diag);
        if (result != TABLE_ABSENT) {
            table->type = type;
            table->values = values;
            return result;
        }
        free(values);
    }
    return TABLE_ABSENT;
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

static void refuse_unrecognised(const struct table_types *types, struct diag *diag)
{
    struct buf forms = {0};
    for (size_t i = 0; i < types->count; i++)
        if (types->all[i]->other_forms)
            buf_printf(&forms, "; or %s", types->all[i]->other_forms);
    diag_set(diag, (struct position){1, 0}, "found no table; expected a table in YAML%s",
             buf_string(&forms));
    buf_free(&forms);
}

static bool convert_text(const struct text *text, const struct table_types *types,
                         struct table *table, struct diag *diag)
{
    const enum table_search result = find_any(text, types, table, diag);
    if (result == TABLE_FOUND)
        return true;
    if (result == TABLE_ABSENT)
        refuse_unrecognised(types, diag);
    decode_advise(text->all, diag);
    return false;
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
        read_text(bytes, &store, &text, diag) && convert_text(&text, types, table, diag);
    if (ok)
        table->description = description_of(bytes, &text);
    buf_free(&store);
    return ok;
}

bool convert_suggest(struct span bytes, const char *name, const struct table_types *types,
                     struct diag *diag)
{
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    struct table found = {0};
    if (read_text(bytes, &store, &text, &ignored))
        find_any(&text, types, &found, &ignored);
    free(found.values);
    buf_free(&store);
    if (!found.type)
        return false;
    struct buf command = {0};
    shell_add_path(&command, name);
    char *unused = path_unused("new", ".yaml");
    diag_set(
        diag, (struct position){1, 0},
        "found %s that are not in YAML; convert them with: ninegrid tables --format yaml%s >%s",
        found.type->key, command.data, unused);
    free(unused);
    buf_free(&command);
    return true;
}
