#include "text/template.h"

#include "text/utf8.h"

#include <assert.h>

void facts_add(struct facts *facts, const char *name, const char *format, ...)
{
    struct buf value = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&value, format, args);
    va_end(args);
    strings_add(&facts->names, name);
    strings_add(&facts->values, buf_string(&value));
    buf_free(&value);
}

void facts_free(struct facts *facts)
{
    strings_free(&facts->names);
    strings_free(&facts->values);
}

/* The letter keeps C's {{0, 1}, {2, 3}} from being taken for a placeholder. */
static bool starts_placeholder(struct span text)
{
    return span_starts_with(text, "{{") && text.len > 2 && is_letter(text.data[2]);
}

static bool refuse_unknown(struct span name, const struct facts *facts, struct position at,
                           struct diag *diag)
{
    struct buf known = {0};
    for (size_t i = 0; i < facts->names.count; i++)
        buf_printf(&known, "%s{{%s}}", list_separator(i, facts->names.count, " and "),
                   facts->names.items[i]);
    diag_set(diag, at, "unknown placeholder {{%s}}; the ones that can be used here are %s",
             excerpt(name).text, buf_string(&known));
    buf_free(&known);
    return false;
}

static bool take_placeholder(struct span *rest, struct span all, const struct facts *facts,
                             struct template_piece *piece, struct diag *diag)
{
    const struct span inside = span_skip(*rest, strlen("{{"));
    struct span name = {inside.data, 0};
    while (name.len < inside.len && (is_letter(name.data[name.len]) || name.data[name.len] == '-'))
        name.len++;
    const size_t offset = (size_t)(rest->data - all.data);
    if (!span_starts_with(span_skip(inside, name.len), "}}"))
        return diag_fail(diag, position_in(all, offset), "expected }} after {{%s",
                         excerpt(name).text);
    *rest = span_skip(inside, name.len + strlen("}}"));
    for (size_t i = 0; i < facts->names.count; i++) {
        if (span_equal(name, span_of(facts->names.items[i]))) {
            *piece = (struct template_piece){span_of(facts->values.items[i]), true};
            return true;
        }
    }
    return refuse_unknown(name, facts, position_in(all, offset), diag);
}

bool template_take(struct span *rest, struct span all, const struct facts *facts,
                   struct template_piece *piece, struct diag *diag)
{
    assert(rest->len > 0);
    if (starts_placeholder(*rest))
        return take_placeholder(rest, all, facts, piece, diag);
    const char *const start = rest->data;
    while (rest->len > 0 && !starts_placeholder(*rest))
        *rest = span_skip(*rest, 1);
    *piece = (struct template_piece){span_between(start, rest->data), false};
    return true;
}

bool template_fill(struct span template, const struct facts *facts, struct buf *out,
                   struct diag *diag)
{
    struct template_piece piece;
    for (struct span rest = template; rest.len > 0; buf_add(out, piece.text))
        if (!template_take(&rest, template, facts, &piece, diag))
            return false;
    return true;
}
