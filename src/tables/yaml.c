/*
 * Three parts: finding the typo behind a syntax error, building a tree from libyaml's events, and
 * reading keys and values from that tree.
 */
#include "tables/yaml.h"

#include "base/diag.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <yaml.h>

/*
 * YAML lets a value continue over several lines, so libyaml often notices a typo too late:
 *
 *     12:108      without a space this is not a key, but the start of some text,
 *     13: 72      and libyaml reports this colon
 */

static struct span after_key(struct span line)
{
    while (line.len > 0 && (is_letter(*line.data) || is_digit(*line.data) || *line.data == '-'))
        line = span_skip(line, 1);
    return line;
}

/* Returns an error if LINE has a hard-to-see fault that pasting can cause, or else NULL. */
static const char *pasted_fault(struct span line)
{
    static const char *const odd_spaces[] = {"\u00A0", "\u3000"};
    line = span_trim_start(line, " ");
    if (span_starts_with(line, "```"))
        return "found a Markdown fence; keep only the YAML inside it";
    if (span_starts_with(line, "\t"))
        return "found a tab; YAML is indented with spaces";
    if (span_starts_with(span_trim_start(after_key(line), ": "), "%"))
        return "found a value that starts with %; put it in quotes";
    line = after_key(line);
    if (span_starts_with_nocase(line, "\uFF1A"))
        return "expected ': ', found a full-width colon";
    line = span_skip(line, span_starts_with(line, ":"));
    for (size_t i = 0; i < COUNT_OF(odd_spaces); i++)
        if (span_starts_with_nocase(line, odd_spaces[i]))
            return "found a no-break or full-width space; use a plain space";
    return NULL;
}

/* Looks for such a fault in BYTES, up to LAST_LINE. Returns true if DIAG describes one. */
static bool find_paste_fault(struct span bytes, size_t last_line, struct diag *diag)
{
    struct span line;
    for (size_t number = 1; number <= last_line && span_split(&bytes, '\n', &line); number++) {
        const char *fault = pasted_fault(line);
        if (fault) {
            diag_set(diag, (struct position){number, 0}, "%s", fault);
            return true;
        }
    }
    return false;
}

/* Whether TEXT starts with a key whose colon has no space after it. */
static bool lacks_space_after_colon(struct span text)
{
    const struct span after = after_key(text);
    const struct span rest = span_trim_start(after, " ");
    return after.len < text.len && rest.len > 1 && rest.data[0] == ':' &&
           !strchr(" \t/", rest.data[1]);
}

/* A line that is neither empty nor a comment. */
struct yaml_line {
    size_t number; /* 0 if there is no such line */
    size_t indent;
    struct span text;
};

enum { LINES_EXAMINED = 3 };

/* Fills ENTRIES with the line LAST and those above it, nearest first. */
static void find_entries(struct span bytes, size_t last, struct yaml_line entries[LINES_EXAMINED])
{
    struct span line;
    for (size_t number = 1; number <= last && span_split(&bytes, '\n', &line); number++) {
        const struct span text = span_trim_start(span_trim_end(line, " \t"), " ");
        if (text.len == 0 || text.data[0] == '#')
            continue;
        memmove(entries + 1, entries, (LINES_EXAMINED - 1) * sizeof *entries);
        entries[0] = (struct yaml_line){number, (size_t)(text.data - line.data), text};
    }
}

static bool opens_a_map(const struct yaml_line *entry)
{
    return span_ends_with(entry->text, ":") || span_contains_nocase(entry->text, ": #");
}

static bool has_value(const struct yaml_line *entry)
{
    return span_contains_nocase(entry->text, ": ") && !opens_a_map(entry);
}

/* Whether ENTRY starts like a key, but lacks the colon and space that YAML needs. */
static bool is_mistyped(const struct yaml_line *entry)
{
    return entry->number > 0 && after_key(entry->text).len < entry->text.len &&
           entry->text.data[0] != '-' && !opens_a_map(entry) && !has_value(entry);
}

static bool report_line(const struct yaml_line *entry, const char *wanted, struct diag *diag)
{
    diag_set(diag, (struct position){entry->number, entry->indent + 1}, "expected %s, found '%s'",
             wanted, excerpt(entry->text).text);
    return true;
}

static bool report_colon(const struct yaml_line *entry, struct diag *diag)
{
    return report_line(entry,
                       lacks_space_after_colon(entry->text) ? "a space after the colon"
                                                            : "a key, a colon, a space and a value",
                       diag);
}

/*
 * Looks for a mistyped 'key: value' on LINE or just above it. Returns true if DIAG describes one.
 */
static bool find_typo(struct span bytes, size_t line, struct diag *diag)
{
    struct yaml_line entries[LINES_EXAMINED] = {0};
    find_entries(bytes, line, entries);
    const struct yaml_line *here = &entries[0];
    const struct yaml_line *above = &entries[1];
    const struct yaml_line *third = &entries[2];
    if (here->number != line)
        return false;
    if (is_mistyped(here))
        return report_colon(here, diag);
    if (is_mistyped(above) && above->indent <= here->indent)
        return report_colon(above, diag);
    if (!has_value(above) || here->indent == above->indent)
        return has_value(here) &&
               span_contains_nocase(span_trim_start(after_key(here->text), ":"), ": ") &&
               report_line(here, "quotes around a value that has a colon", diag);
    const bool above_is_odd = has_value(third) ? third->indent == here->indent
                                               : opens_a_map(third) && above->indent > here->indent;
    return report_line(above_is_odd ? above : here, "the same indentation as the lines around it",
                       diag);
}

/* libyaml's own loader turns aliases into cycles and has no depth limit, so this reads events. */

struct yaml_reader {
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
static void describe_encoding_error(const struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const struct span before = {reader->bytes.data, MIN(parser->problem_offset, reader->bytes.len)};
    struct buf store = {0};
    struct text text;
    if (text_decode(before, NULL, &store, &text, reader->diag))
        reader->diag->at = position_in(text.all, text.all.len);
    diag_set(reader->diag, reader->diag->at, "%s; save the file as UTF-8", parser->problem);
    buf_free(&store);
}

/* Typos are looked for only in lines of 'key: value', and not inside brackets. */
static bool explain_error(const struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const bool in_key = parser->context && strstr(parser->context, "simple key");
    const size_t line = (in_key ? parser->context_mark : parser->problem_mark).line + 1;
    if (find_paste_fault(reader->bytes, parser->problem_mark.line + 1, reader->diag))
        return true;
    struct buf store = {0};
    struct text text;
    const bool found = (in_key || !parser->context || strstr(parser->context, "block mapping")) &&
                       text_decode(reader->bytes, NULL, &store, &text, reader->diag) &&
                       find_typo(text.all, line, reader->diag);
    buf_free(&store);
    return found;
}

static void describe_syntax_error(const struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem;
    const struct position at = position_of(parser->problem_mark);
    if (explain_error(reader))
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

static bool advance(struct yaml_reader *reader)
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

static bool read_scalar(struct yaml_reader *reader, struct node *node)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return diag_fail(reader->diag, node->at, "expected text, found a NUL character");
    node->text = xstrdup(text);
    node->end = position_of(reader->event.end_mark);
    node->is_block = reader->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    return true;
}

/* Reads the node that starts at the current event. */
static bool read_node(struct yaml_reader *reader, int depth, struct node *node)
{
    const yaml_event_type_t type = reader->event.type;
    *node = (struct node){.kind = NODE_SCALAR, .at = position_of(reader->event.start_mark)};
    if (type == YAML_SCALAR_EVENT)
        return read_scalar(reader, node);
    if (type == YAML_ALIAS_EVENT)
        return diag_fail(reader->diag, node->at,
                         "YAML aliases are not supported; write out the value");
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

static bool read_stream(struct yaml_reader *reader, struct node *root)
{
    bool have_root = false;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (have_root)
            return diag_fail(reader->diag, position_of(reader->event.start_mark),
                             "found a second YAML document; a file may have only one");
        if (!advance(reader) || !read_node(reader, 0, root))
            return false;
        have_root = true;
    }
    return false;
}

bool yaml_parse(struct span bytes, struct node *root, struct diag *diag)
{
    struct yaml_reader reader = {.bytes = span_trim_end(bytes, "\x1A"), .diag = diag};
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
    /* If no line has a plain ': ', libyaml reads the whole file as a single scalar. */
    return ok && !(root->kind == NODE_SCALAR && find_paste_fault(bytes, SIZE_MAX, diag));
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

void node_unexpected(const struct node *node, const char *wanted, struct diag *diag)
{
    static const char *const kinds[] = {
        [NODE_SCALAR] = "nothing", [NODE_LIST] = "a list", [NODE_MAP] = "a mapping"};
    if (*node->text)
        diag_set(diag, node->at, "expected %s, found '%s'%s", wanted,
                 excerpt(span_of(node->text)).text,
                 lacks_space_after_colon(span_of(node->text)) ? " (a colon needs a space after it)"
                                                              : "");
    else
        diag_set(diag, node->at, "expected %s, found %s", wanted, kinds[node->kind]);
}

static bool refuse_unknown_key(const struct node *key, const char *const keys[], size_t count,
                               struct diag *diag)
{
    enum { MAX_EDITS = 2 };
    if (lacks_space_after_colon(span_of(key->text)))
        return node_fail(key, "a key", diag);
    struct buf text = {0};
    for (size_t i = 0; i < count && text.len == 0; i++)
        if (edit_distance(key->text, keys[i]) <= MAX_EDITS)
            buf_printf(&text, " (did you mean '%s'?)", keys[i]);
    buf_add_string(&text, "; the allowed keys are ");
    for (size_t i = 0; i < count; i++)
        buf_printf(&text, "%s%s", list_separator(i, count, " and "), keys[i]);
    diag_set(diag, key->at, "unknown key '%s'%s", excerpt(span_of(key->text)).text, text.data);
    buf_free(&text);
    return false;
}

const struct node *field_key(const struct node *value)
{
    return value - 1;
}

static bool fill(const struct node **slot, const char *noun, const struct node *value,
                 struct diag *diag)
{
    const struct node *key = field_key(value);
    if (*slot)
        return diag_fail(diag, key->at, "%s %s appears twice, first on line %zu", noun, key->text,
                         field_key(*slot)->at.line);
    *slot = value;
    return true;
}

bool fields_read(const struct node *map, const char *const keys[], size_t count,
                 const struct node *values[], struct diag *diag)
{
    for (size_t i = 0; i < count; i++)
        values[i] = NULL;
    if (map->kind != NODE_MAP)
        return node_fail(map, "lines of 'key: value'", diag);
    for (size_t item = 0; item < map->count; item += 2) {
        const struct node *key = &map->items[item];
        size_t i = 0;
        while (i < count && strcmp(key->text, keys[i]) != 0)
            i++;
        if (i == count)
            return refuse_unknown_key(key, keys, count, diag);
        if (!fill(&values[i], "the key", key + 1, diag))
            return false;
    }
    return true;
}

static bool has_leading_zero(const char *text)
{
    return text[0] == '0' && text[1] != '\0';
}

static bool refuse_numbered_key(const struct node *key, struct numbered_keys keys,
                                struct diag *diag)
{
    const bool split = strlen(key->text) == 3 && key[1].kind == NODE_SCALAR && !*key[1].text;
    const char *advice = "";
    if (split)
        advice = " (inside { }, a comma ends a value: write 10_000)";
    else if (keys.allows_ranges)
        advice = ", a range LOW-HIGH, or default";
    char wanted[160];
    snprintf(wanted, sizeof wanted, "a %s from %u to %u%s", keys.noun, keys.first, keys.last,
             advice);
    return node_fail(key, wanted, diag);
}

static bool read_key_number(struct span text, struct numbered_keys keys, uint64_t *number)
{
    text = span_trim_end(span_trim_start(text, " "), " ");
    return span_to_number(text, keys.last, number) && *number >= keys.first &&
           (text.len == 1 || text.data[0] != '0');
}

/* Gives the value of KEY, which is a range, to each number in it. */
static bool read_range(const struct node *key, struct numbered_keys keys,
                       const struct node *values[], struct diag *diag)
{
    struct span high_text = span_of(key->text);
    struct span low_text;
    uint64_t low = 0;
    uint64_t high = 0;
    if (!keys.allows_ranges || !span_split(&high_text, '-', &low_text) ||
        !read_key_number(low_text, keys, &low) || !read_key_number(high_text, keys, &high) ||
        low > high)
        return refuse_numbered_key(key, keys, diag);
    for (const struct node **slot = &values[low - keys.first]; low <= high; low++, slot++) {
        if (*slot)
            return diag_fail(diag, key->at, "the range %s overlaps %s on line %zu", key->text,
                             field_key(*slot)->text, field_key(*slot)->at.line);
        *slot = key + 1;
    }
    return true;
}

/* Reads a key that is one number or `default`, after the ranges have been read. */
static bool read_single(const struct node *key, struct numbered_keys keys,
                        const struct node *values[], const struct node **fallback,
                        struct diag *diag)
{
    if (keys.allows_ranges && strcmp(key->text, "default") == 0)
        return keys.has_parent
                   ? diag_fail(
                         diag, key->at,
                         "'default' cannot be used with 'extends', which gives every %s a value",
                         keys.noun)
                   : fill(fallback, "the key", key + 1, diag);
    uint64_t number = 0;
    if (!read_key_number(span_of(key->text), keys, &number))
        return refuse_numbered_key(key, keys, diag);
    const struct node **slot = &values[number - keys.first];
    if (*slot && strchr(field_key(*slot)->text, '-'))
        *slot = NULL;
    return fill(slot, keys.noun, key + 1, diag);
}

bool fields_read_numbered(const struct node *map, struct numbered_keys keys,
                          const struct node *values[], struct diag *diag)
{
    for (unsigned number = keys.first; number <= keys.last; number++)
        values[number - keys.first] = NULL;
    if (map->kind != NODE_MAP) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "indented lines of '%s: value'", keys.noun);
        return node_fail(map, wanted, diag);
    }
    const struct node *const end = END_OF(map->items, map->count);
    for (const struct node *key = map->items; key != end; key += 2)
        if (strchr(key->text, '-') && !read_range(key, keys, values, diag))
            return false;
    const struct node *fallback = NULL;
    for (const struct node *key = map->items; key != end; key += 2)
        if (!strchr(key->text, '-') && !read_single(key, keys, values, &fallback, diag))
            return false;
    for (unsigned number = keys.first; number <= keys.last; number++) {
        const struct node **slot = &values[number - keys.first];
        *slot = *slot ? *slot : fallback;
        if (!*slot && !keys.has_parent)
            return diag_fail(diag, field_key(map)->at,
                             "%s %u is missing; give every %s from %u to %u, or use 'extends'%s",
                             keys.noun, number, keys.noun, keys.first, keys.last,
                             keys.allows_ranges ? " or 'default'" : "");
    }
    return true;
}

bool fields_check_format(const struct node *root, struct diag *diag)
{
    for (size_t item = 0; root->kind == NODE_MAP && item < root->count; item += 2) {
        if (strcmp(root->items[item].text, "format") != 0)
            continue;
        const struct node *value = &root->items[item + 1];
        uint64_t format = 0;
        if (!span_to_number(span_of(value->text), UINT64_MAX, &format) || format == 0)
            return node_fail(value, "a format number, such as 1", diag);
        if (format > FILE_FORMAT)
            return diag_fail(diag, value->at,
                             "format %" PRIu64 " is too new: this ninegrid reads up to format %d",
                             format, FILE_FORMAT);
    }
    return true;
}

/* Adds the digits of TEXT if it is digits, alone or in groups of three. */
static bool ungroup(struct span text, struct buf *digits)
{
    static const char *const separators[] = {",", "_", " ", "\u00A0", "\u202F"};
    const size_t first = strspn(text.data, "0123456789");
    buf_add(digits, (struct span){text.data, first});
    text = span_skip(text, first);
    for (size_t i = 0; i < COUNT_OF(separators) && first <= 3 && digits->len == first; i++) {
        const size_t gap = strlen(separators[i]);
        while (span_starts_with_nocase(text, separators[i]) && text.len >= gap + 3 &&
               span_is_digits((struct span){text.data + gap, 3})) {
            buf_add(digits, (struct span){text.data + gap, 3});
            text = span_skip(text, gap + 3);
        }
    }
    return first > 0 && text.len == 0;
}

bool field_number(const struct node *node, uint64_t max, uint64_t *number, struct diag *diag)
{
    struct buf digits = {0};
    const bool ok = !has_leading_zero(node->text) && ungroup(span_of(node->text), &digits) &&
                    span_to_number(buf_span(&digits), max, number);
    buf_free(&digits);
    if (ok)
        return true;
    const char *advice = "";
    if (strchr(node->text, '.'))
        advice = " (a dot could be a decimal point)";
    else if (has_leading_zero(node->text))
        advice = " (a leading 0 could mean octal)";
    char wanted[128];
    snprintf(wanted, sizeof wanted, "a whole number from 0 to %" PRIu64 "%s", max, advice);
    return node_fail(node, wanted, diag);
}

bool field_is_text(const struct node *node, const char *wanted, struct diag *diag)
{
    return *node->text || node_fail(node, wanted, diag);
}
