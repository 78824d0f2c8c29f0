#include "tables/write.h"

#include "tables/yaml.h"
#include "text/utf8.h"

#include <assert.h>
#include <csv.h>
#include <sys/param.h>

/* Whether any YAML reader would read TEXT unchanged if it had no quotes, even inside braces. */
static bool is_plain(struct span text)
{
    static const char *const keywords[] = {"null", "true", "false", "yes", "no", "on", "off"};
    if (text.len == 0 || strchr(" '-", text.data[0]) || span_ends_with(text, " "))
        return false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (span_equal_nocase(text, keywords[i]))
            return false;
    for (size_t i = 0; i < text.len; i++)
        if (!is_letter(text.data[i]) && !is_digit(text.data[i]) &&
            !strchr(" ./_'()-", text.data[i]))
            return false;
    return true;
}

void yaml_add_quoted(struct span text, struct buf *out)
{
    buf_add_char(out, '"');
    for (struct span c; text.len > 0; text = span_skip(text, c.len)) {
        uint32_t code = 0xFFFD;
        c = utf8_first(text);
        utf8_read(c, &code);
        if (code == '"' || code == '\\')
            buf_printf(out, "\\%c", (char)code);
        else if (!span_equal(span_of(excerpt(c).text), c) || code == 0x2028 || code == 0x2029 ||
                 (code >= 0xFEFF && code <= 0xFFFF && (code < 0xFF00 || code > 0xFFEF)))
            buf_printf(out, "\\U%08X", code);
        else
            buf_add(out, c);
    }
    buf_add_char(out, '"');
}

void yaml_add_string(struct span text, struct buf *out)
{
    if (is_plain(text))
        buf_add(out, text);
    else
        yaml_add_quoted(text, out);
}

static void write_yaml(const struct table *table, struct buf *out)
{
    const struct table_type *type = table->type;
    const struct span description = span_of(table->description);
    buf_printf(out, "# A table for ninegrid: use it with --%s FILE.\n", type->key);
    buf_printf(out, "# ninegrid-tables(5) has the rules.\nformat: %d\n", FILE_FORMAT);
    buf_add_string(out, description.len > 0 ? "description: " : "# description: What it is for");
    if (description.len > 0)
        yaml_add_string(description, out);
    buf_add_string(out, "\n\n");
    type->write(table->values, out);
}

/* Returns the description of TABLE as a one-line caption. Empty if there is none. */
static struct buf caption_of(const struct table *table)
{
    struct buf caption = {0};
    for (struct span rest = span_of(table->description), line; span_split(&rest, '\n', &line);) {
        buf_add_string(&caption, caption.len == 0 ? CAPTION_START : " ");
        utf8_add_escaped(&caption, line, NEWLINES_ESCAPED);
    }
    return caption;
}

static void add_csv(struct span caption, const struct node *rows, struct buf *out)
{
    if (caption.len > 0) {
        const size_t size = csv_write(NULL, 0, caption.data, caption.len);
        csv_write(buf_reserve(out, size), size, caption.data, caption.len);
        buf_set_len(out, out->len + size);
        buf_repeat(out, ",", rows->items[0].count - 1);
        buf_add_char(out, '\n');
    }
    for (const struct node *row = rows->items; row != END_OF(rows->items, rows->count); row++)
        for (size_t i = 0; i < row->count; i++)
            buf_printf(out, "%s%c", row->items[i].text, i + 1 < row->count ? ',' : '\n');
}

/* Rows of lights are formatted as code, so that they line up and Markdown leaves them alone. */
static const char *quote_for(const char *cell)
{
    return is_letter(*cell) || is_digit(*cell) ? "" : "`";
}

static size_t column_width(const struct node *rows, size_t column)
{
    size_t width = strlen("--:");
    for (size_t i = 0; i < rows->count; i++) {
        const char *cell = rows->items[i].items[column].text;
        width = MAX(width, strlen(cell) + 2 * strlen(quote_for(cell)));
    }
    return width;
}

static void add_markdown_row(const struct node *rows, const struct node *row, struct buf *out)
{
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->items[i].text;
        const char *quote = quote_for(cell);
        buf_add_string(out, "| ");
        buf_repeat(out, " ", column_width(rows, i) - strlen(cell) - 2 * strlen(quote));
        buf_printf(out, "%s%s%s ", quote, cell, quote);
    }
    buf_add_string(out, "|\n");
}

static void add_markdown(struct span caption, const struct node *rows, struct buf *out)
{
    for (size_t i = 0; i < caption.len; i++)
        buf_printf(out, "%s%c", strchr("\\`*_[]<>|&$~", caption.data[i]) ? "\\" : "",
                   caption.data[i]);
    buf_add_string(out, caption.len > 0 ? "\n\n" : "");
    add_markdown_row(rows, &rows->items[0], out);
    for (size_t i = 0; i < rows->items[0].count; i++) {
        buf_add_string(out, "| ");
        buf_repeat(out, "-", column_width(rows, i) - 1);
        buf_add_string(out, ": ");
    }
    buf_add_string(out, "|\n");
    for (size_t i = 1; i < rows->count; i++)
        add_markdown_row(rows, &rows->items[i], out);
}

static void write_cells(const struct table *table,
                        void (*add)(struct span caption, const struct node *rows, struct buf *out),
                        struct buf *out)
{

    struct node rows = {.kind = NODE_LIST};
    struct buf caption = caption_of(table);
    table->type->tabulate(table->values, &rows);
    add(buf_span(&caption), &rows, out);
    buf_free(&caption);
    node_free(&rows);
}

static void write_csv(const struct table *table, struct buf *out)
{
    write_cells(table, add_csv, out);
}

static void write_markdown(const struct table *table, struct buf *out)
{
    write_cells(table, add_markdown, out);
}

static bool same_cells(const struct node *a, const struct node *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->items[i].text, b->items[i].text) == 0;
    return same;
}

void table_describe_changes(const struct table *before, const struct table *now, struct buf *out)
{
    struct node old_rows = {.kind = NODE_LIST};
    struct node new_rows = {.kind = NODE_LIST};
    before->type->tabulate(before->values, &old_rows);
    now->type->tabulate(now->values, &new_rows);
    assert(old_rows.count == new_rows.count);
    const char *const noun = old_rows.items[0].items[0].text;
    const char *separator = "";
    for (size_t i = 1; i < old_rows.count; i++) {
        const struct node *old = &old_rows.items[i];
        const struct node *new = &new_rows.items[i];
        if (same_cells(old, new))
            continue;
        buf_printf(out, "%s%s %s", separator, noun, old->items[0].text);
        if (old->count == 2 && new->count == 2)
            buf_printf(out, " (%s, now %s)", old->items[1].text, new->items[1].text);
        separator = ", ";
    }
    node_free(&old_rows);
    node_free(&new_rows);
}

const struct table_format table_formats[] = {
    {"yaml", write_yaml},
    {"csv", write_csv},
    {"markdown", write_markdown},
    {0},
};
