#include "tables/convert.h"

#include "base/encoding.h"
#include "base/utf8.h"
#include "tables/catalog.h"
#include "tables/cells.h"
#include "tables/write.h"

/* Whether LINE has the key of one of TYPES and its colon, where a key can start. */
static bool has_key(struct span line, const struct table_types *types)
{
    for (size_t i = 0; i < types->count; i++) {
        const char *key = types->all[i]->key;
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

bool convert_is_needless(struct span bytes, const char *name, const struct table_types *types)
{
    enum { MANY_COLONS = 5 };
    struct buf store = {0};
    struct text text = {.all = span_of("")};
    struct diag ignored;
    bool keyed = false;
    size_t lines = 0;
    size_t colons = 0;
    text_decode(bytes, &store, &text, &ignored);
    for (struct span line; !keyed && span_split(&text.all, '\n', &line);) {
        keyed = has_key(line, types);
        if (line_is_blank(line) || line_is_comment(line, &text.dialect))
            continue;
        lines++;
        colons += span_contains_nocase(line, ":");
    }
    buf_free(&store);
    return keyed || (catalog_is_yaml(name) && (colons >= MANY_COLONS || colons == lines));
}

/* The type that TEXT has most of, or NULL. */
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
    const bool quoted = span_starts_with_nocase(line, "\"");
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

/* Decoding turns a Chinese comma into ours, so a caption comes from the bytes where it can. */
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
    diag_set(diag, (struct position){1, 0}, "found no table, wanted one in YAML%s",
             buf_string(&forms));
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
    if (!convert_is_needless(bytes, name, types) && text_decode(bytes, &store, &text, &ignored))
        type = clear_type(&text, types);
    buf_free(&store);
    if (!type)
        return false;
    const char *quote = strpbrk(name, " \t\"$&()*;<>?[\\]`|") ? "'" : "";
    diag_set(diag, (struct position){1, 0},
             "found %s that are not in YAML; convert them with: ninegrid tables --format yaml "
             "%s%s%s >%s.yaml",
             type->key, quote, name, quote,
             span_contains_nocase(span_of(name), "new.y") ? "mine" : "new");
    return true;
}
