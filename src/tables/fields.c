#include "tables/fields.h"

#include "base/utf8.h"
#include "tables/slips.h"

#include <inttypes.h>
#include <stdio.h>

static bool refuse_unknown_key(const struct node *key, const char *const keys[], size_t count,
                               struct diag *diag)
{
    if (slips_lacks_space(span_of(key->text)))
        return node_fail(key, "a key", diag);
    size_t nearest = 0;
    for (size_t i = 1; i < count; i++)
        if (edit_distance(key->text, keys[i]) < edit_distance(key->text, keys[nearest]))
            nearest = i;
    return diag_fail(diag, key->at, "unknown key '%s'; the nearest known one is '%s'",
                     excerpt(span_of(key->text)).text, keys[nearest]);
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

static bool refuse_numbered_key(const struct node *key, const char *noun, unsigned first,
                                unsigned last, struct diag *diag)
{
    const bool split = strlen(key->text) == 3 && key[1].kind == NODE_SCALAR && !*key[1].text;
    char wanted[128];
    snprintf(wanted, sizeof wanted, "a %s from %u to %u%s", noun, first, last,
             split ? " (inside { }, a comma ends a value: write 10_000)" : "");
    return node_fail(key, wanted, diag);
}

bool fields_read_numbered(const struct node *map, const char *noun, unsigned first, unsigned last,
                          const struct node *values[], struct diag *diag)
{
    for (unsigned number = first; number <= last; number++)
        values[number - first] = NULL;
    if (map->kind != NODE_MAP) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "indented lines of '%s: value'", noun);
        return node_fail(map, wanted, diag);
    }
    for (size_t item = 0; item < map->count; item += 2) {
        const struct node *key = &map->items[item];
        uint64_t number = 0;
        if (!span_to_number(span_of(key->text), last, &number) || number < first ||
            has_leading_zero(key->text))
            return refuse_numbered_key(key, noun, first, last, diag);
        if (!fill(&values[number - first], noun, key + 1, diag))
            return false;
    }
    for (unsigned number = first; number <= last; number++)
        if (!values[number - first])
            return diag_fail(diag, field_key(map)->at,
                             "%s %u is missing; wanted every %s from %u to %u", noun, number, noun,
                             first, last);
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
    char wanted[128];
    snprintf(wanted, sizeof wanted, "a whole number from 0 to %" PRIu64 "%s", max,
             strchr(node->text, '.')        ? " (a dot could be a decimal point)"
             : has_leading_zero(node->text) ? " (a leading 0 could mean octal)"
                                            : "");
    return node_fail(node, wanted, diag);
}

bool field_is_text(const struct node *node, const char *wanted, struct diag *diag)
{
    return *node->text || node_fail(node, wanted, diag);
}
