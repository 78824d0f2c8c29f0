/* libyaml's own loader follows aliases into cycles and has no bound on depth, so we take events. */
#include "tables/yaml.h"

#include "base/text.h"
#include "base/utf8.h"
#include "tables/slips.h"

#include <stdlib.h>
#include <sys/param.h>
#include <yaml.h>

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct span bytes;
    struct diag *diag;
};

static struct position position_of(yaml_mark_t mark)
{
    return (struct position){mark.line + 1, mark.column + 1};
}

/* An encoding error comes with a byte offset and no line. */
static void describe_encoding_error(const struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const struct span before = {reader->bytes.data, MIN(parser->problem_offset, reader->bytes.len)};
    struct buf store = {0};
    struct text text;
    if (text_decode(before, &store, &text, reader->diag))
        reader->diag->at = position_in(text.all, text.all.len);
    diag_set(reader->diag, reader->diag->at, "%s; wanted text saved as UTF-8", parser->problem);
    buf_free(&store);
}

/* Only lines of 'key: value' are searched for a typing slip, and not the inside of brackets. */
static bool blame_slip(const struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const bool in_key = parser->context && strstr(parser->context, "simple key");
    const size_t line = (in_key ? parser->context_mark : parser->problem_mark).line + 1;
    if (slips_blame_paste(reader->bytes, parser->problem_mark.line + 1, reader->diag))
        return true;
    struct buf store = {0};
    struct text text;
    const bool found = (in_key || !parser->context || strstr(parser->context, "block mapping")) &&
                       text_decode(reader->bytes, &store, &text, reader->diag) &&
                       slips_blame_typing(text.all, line, reader->diag);
    buf_free(&store);
    return found;
}

static void describe_syntax_error(const struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem;
    const struct position at = position_of(parser->problem_mark);
    if (blame_slip(reader))
        return;
    if (parser->context && strstr(parser->context, "quoted") && strstr(problem, "end of stream"))
        diag_set(reader->diag, position_of(parser->context_mark),
                 "found a quote that is never closed");
    else if (parser->context)
        diag_set(reader->diag, at, "not YAML: %s (%s from line %zu)", problem, parser->context,
                 parser->context_mark.line + 1);
    else
        diag_set(reader->diag, at, "not YAML: %s", problem);
}

static bool advance(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    if (!reader->parser.problem)
        out_of_memory();
    if (reader->parser.error == YAML_READER_ERROR)
        describe_encoding_error(reader);
    else
        describe_syntax_error(reader);
    return false;
}

static bool read_scalar(struct reader *reader, struct node *node)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return diag_fail(reader->diag, node->at, "found a NUL character, wanted text");
    node->text = xstrdup(text);
    node->is_block = reader->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    return true;
}

/* Reads the node that starts at the current event. */
static bool read_node(struct reader *reader, int depth, struct node *node)
{
    const yaml_event_type_t type = reader->event.type;
    *node = (struct node){.kind = NODE_SCALAR, .at = position_of(reader->event.start_mark)};
    if (type == YAML_SCALAR_EVENT)
        return read_scalar(reader, node);
    if (type == YAML_ALIAS_EVENT)
        return diag_fail(reader->diag, node->at, "found an alias, wanted the value written out");
    if (depth == YAML_MAX_DEPTH)
        return diag_fail(reader->diag, node->at, "nested deeper than the limit of %d",
                         YAML_MAX_DEPTH);
    node->kind = type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    node->text = xstrdup("");
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        node->items = array_grow(node->items, node->count, sizeof *node->items);
        if (!read_node(reader, depth + 1, &node->items[node->count++]))
            return false;
    }
    return false;
}

static bool read_stream(struct reader *reader, struct node *root)
{
    bool have_root = false;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (have_root)
            return diag_fail(reader->diag, position_of(reader->event.start_mark),
                             "found a second document, wanted one to a file");
        if (!advance(reader) || !read_node(reader, 0, root))
            return false;
        have_root = true;
    }
    return false;
}

bool yaml_parse(struct span bytes, struct node *root, struct diag *diag)
{
    struct reader reader = {.bytes = span_trim_end(bytes, "\x1A"), .diag = diag};
    *root = (struct node){.kind = NODE_SCALAR, .at = {1, 1}};
    if (!yaml_parser_initialize(&reader.parser))
        out_of_memory();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.bytes.data,
                                 reader.bytes.len);
    const bool ok = read_stream(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    if (!root->text)
        root->text = xstrdup("");
    if (root->kind == NODE_SCALAR && !*root->text) {
        root->kind = NODE_MAP;
        root->at = (struct position){1, 1};
    }
    /* Without one plain ': ', the whole file is a single scalar. */
    return ok && !(root->kind == NODE_SCALAR && slips_blame_paste(bytes, SIZE_MAX, diag));
}

struct node *node_add(struct node *parent, enum node_kind kind, struct position at,
                      struct span text)
{
    parent->items = array_grow(parent->items, parent->count, sizeof *parent->items);
    struct node *node = &parent->items[parent->count++];
    *node = (struct node){.kind = kind, .at = at, .text = xstrndup(text.data, text.len)};
    return node;
}

void node_free(struct node *node)
{
    for (size_t i = 0; i < node->count; i++)
        node_free(&node->items[i]);
    free(node->items);
    free(node->text);
    *node = (struct node){0};
}

void node_unwanted(const struct node *node, const char *wanted, struct diag *diag)
{
    if (*node->text)
        diag_set(diag, node->at, "found '%s', wanted %s%s", excerpt(span_of(node->text)).text,
                 wanted,
                 slips_lacks_space(span_of(node->text)) ? " (a colon needs a space after it)" : "");
    else
        diag_set(diag, node->at, "found %s, wanted %s",
                 node->kind == NODE_MAP    ? "a mapping"
                 : node->kind == NODE_LIST ? "a list"
                                           : "nothing",
                 wanted);
}
