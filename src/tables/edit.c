#include "tables/edit.h"

#include "tables/write.h"
#include "tables/yaml.h"
#include "text/decode.h"
#include "text/utf8.h"

/* Returns the offset in TEXT of a position that libyaml gave. */
static size_t offset_of(struct span text, struct position at)
{
    struct span rest = text;
    for (size_t line = 1; line < at.line; line++)
        span_take_line(&rest);
    for (size_t column = 1; column < at.column && rest.len > 0; column++)
        rest = span_skip(rest, utf8_first(rest).len);
    return text.len - rest.len;
}

static const struct node *value_of(const struct node *root, const char *key)
{
    for (size_t i = 0; root->kind == NODE_MAP && i < root->count; i += 2)
        if (strcmp(root->items[i].text, key) == 0)
            return &root->items[i + 1];
    return NULL;
}

/* Adds TEXT with INSERTED in place of its bytes from START to END. */
static void add_spliced(struct span text, size_t start, size_t end, struct span inserted,
                        struct buf *out)
{
    buf_add(out, (struct span){text.data, start});
    buf_add(out, inserted);
    buf_add(out, span_skip(text, end));
}

/* Adds TEXT, whose tree is ROOT, with a line for ENTRY after the last key. */
static void add_with_line(struct span text, const struct node *root, struct span entry,
                          struct buf *out)
{
    size_t start = text.len;
    size_t indent = 0;
    if (root->count > 0) {
        start = offset_of(text, (struct position){root->items[root->count - 1].end.line + 1, 1});
        indent = root->items[0].at.column - 1;
    }
    const char *line_end = span_contains_nocase(text, "\r\n") ? "\r\n" : "\n";
    struct buf line = {0};
    if (start > 0 && !strchr("\r\n", text.data[start - 1]))
        buf_add_string(&line, line_end);
    buf_repeat(&line, " ", indent);
    buf_add(&line, entry);
    buf_add_string(&line, line_end);
    add_spliced(text, start, start, buf_span(&line), out);
    buf_free(&line);
}

/* Adds TEXT, whose tree is ROOT, with KEY set to VALUE. */
static void add_edited(struct span text, const struct node *root, const char *key,
                       const char *value, struct buf *out)
{
    const struct node *old = value_of(root, key);
    const size_t root_at = offset_of(text, root->at);
    struct buf entry = {0};
    if (!old)
        buf_printf(&entry, "%s: ", key);
    yaml_add_string(span_of(value), &entry);
    if (old) {
        add_spliced(text, offset_of(text, old->at), offset_of(text, old->end), buf_span(&entry),
                    out);
    } else if (span_starts_with(span_skip(text, root_at), "{")) {
        buf_add_string(&entry, root->count > 0 ? ", " : "");
        add_spliced(text, root_at + 1, root_at + 1, buf_span(&entry), out);
    } else {
        add_with_line(text, root, buf_span(&entry), out);
    }
    buf_free(&entry);
}

/* Whether TEXT gives KEY that VALUE, and has COUNT keys and values in all. */
static bool has_setting(struct span text, const char *key, const char *value, size_t count)
{
    struct node root;
    struct diag ignored;
    const struct node *found = yaml_parse(text, &root, &ignored) ? value_of(&root, key) : NULL;
    const bool has = found && strcmp(found->text, value) == 0 && root.count == count;
    node_free(&root);
    return has;
}

bool yaml_set_key(struct buf *bytes, const char *key, const char *value, struct diag *diag)
{
    struct span rest = buf_span(bytes);
    const struct encoding encoding = encoding_take_mark(&rest);
    struct buf text = {0};
    struct buf edited = {0};
    struct node root;
    encoding_convert(encoding.name, "UTF-8", rest, &text);
    bool ok = yaml_parse(buf_span(&text), &root, diag);
    if (ok && !has_setting(buf_span(&text), key, value, root.count)) {
        add_edited(buf_span(&text), &root, key, value, &edited);
        /* YAML has many more forms than those above, so the result is read back. */
        ok = has_setting(buf_span(&edited), key, value,
                         root.count + (value_of(&root, key) ? 0 : 2)) ||
             diag_fail(
                 diag, NOWHERE,
                 "cannot set '%s: %s' in this file; set it yourself, and run swap with no option",
                 key, value);
        buf_clear(&text);
        buf_add(&text, encoding.mark);
        encoding_convert("UTF-8", encoding.name, buf_span(&edited), &text);
        buf_clear(bytes);
        buf_add(bytes, buf_span(&text));
    }
    node_free(&root);
    buf_free(&edited);
    buf_free(&text);
    return ok;
}
