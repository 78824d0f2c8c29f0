#include "judge/roster/keys.h"

#include "text/utf8.h"

#include <stdlib.h>

static bool is_word_byte(char c)
{
    return is_letter(c) || is_digit(c) || is_wide(c);
}

/* "Ana-Maria" is "anamaria", but "1.1" stays different from "11". */
static void add_loosely(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++) {
        if (!is_word_byte(text.data[i]))
            continue;
        const bool follows_number = out->len > 0 && is_digit(out->data[out->len - 1]);
        if (follows_number && is_digit(text.data[i]) && !is_digit(text.data[i - 1]))
            buf_add_char(out, '.');
        buf_add_char(out, to_lower(text.data[i]));
    }
}

/* Moodle makes underscores spaces, and drops the characters that it forbids in a file name. */
static void add_as_moodle(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '_')
            buf_add_char(out, ' ');
        else if (!strchr("&<>\"`|':\\/", text.data[i]))
            buf_add_char(out, text.data[i]);
    }
}

/* "Team Red" is "team-red". */
static void add_as_github(struct span text, struct buf *out)
{
    bool after_gap = false;
    for (size_t i = 0; i < text.len; i++) {
        if (!is_word_byte(text.data[i]) && text.data[i] != '_') {
            after_gap = out->len > 0;
            continue;
        }
        if (after_gap)
            buf_add_char(out, '-');
        buf_add_char(out, to_lower(text.data[i]));
        after_gap = false;
    }
}

/* "Team Red" is "teamred". */
static void add_as_canvas(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_word_byte(text.data[i]) || text.data[i] == '_')
            buf_add_char(out, to_lower(text.data[i]));
}

static void add_in_form(struct span text, enum key_form form, struct buf *out)
{
    switch (form) {
    case KEY_EXACT:
        buf_add(out, text);
        break;
    case KEY_ANY_CASE:
        for (size_t i = 0; i < text.len; i++)
            buf_add_char(out, to_lower(text.data[i]));
        break;
    case KEY_PARTICIPANT:
        buf_add(out, span_skip(text, span_trim_end(text, "0123456789").len));
        break;
    case KEY_LOOSE:
        add_loosely(text, out);
        break;
    case KEY_MOODLE_TEAM:
        add_as_moodle(text, out);
        break;
    case KEY_GITHUB_TEAM:
        add_as_github(text, out);
        break;
    case KEY_CANVAS_TEAM:
        add_as_canvas(text, out);
        break;
    }
}

/* In every form the text is normalised, because a Mac writes an accent as a separate character. */
void key_set(struct buf *key, struct span text, enum key_form form)
{
    struct buf normal = {0};
    utf8_add_normalised(&normal, text);
    buf_clear(key);
    /* In undecoded text, a letter or a punctuation mark may be half of a character. */
    if (!utf8_is_valid(text) && form != KEY_PARTICIPANT && form != KEY_LOOSE)
        form = KEY_EXACT;
    add_in_form(buf_span(&normal), form, key);
    buf_free(&normal);
}

bool key_column_for_names(const struct roster *roster, size_t number, enum key_form form,
                          struct key_column *column)
{
    const size_t width = roster->sheet.rows[roster->header].count;
    const size_t left = number % width;
    const struct key_column ways[] = {
        key_column(left, form),
        {left, left + 1, " ", form},
        {left + 1, left, " ", form},
        {left, left + 1, "", form},
    };
    if (number / width >= COUNT_OF(ways))
        return false;
    *column = ways[number / width];
    return true;
}

/* Returns CELL without what a spreadsheet or Brightspace adds to an id: '7, ="7", 7.0 or #7. */
static struct span bare_cell(const char *cell)
{
    struct span text = span_trim_end(span_of(cell + strspn(cell, " \t'=\"#")), " \t\"");
    while (span_ends_with(text, "\u00A0"))
        text.len -= strlen("\u00A0");
    if (span_ends_with(text, ".0") && span_is_digits((struct span){text.data, text.len - 2}))
        text.len -= 2;
    return text;
}

void key_set_from_row(struct buf *key, const struct spreadsheet_row *row, struct key_column column)
{
    const char *cell = spreadsheet_get(row, column.first);
    /* Teams can really be called "1.0" and "#1". */
    const struct span first = column.form >= KEY_MOODLE_TEAM ? span_of(cell) : bare_cell(cell);
    if (column.second == NO_COLUMN) {
        key_set(key, first, column.form);
        return;
    }
    const struct span second = bare_cell(spreadsheet_get(row, column.second));
    struct buf joined = {0};
    if (first.len > 0 && second.len > 0) {
        buf_add(&joined, first);
        buf_add_string(&joined, column.separator);
        buf_add(&joined, second);
    }
    key_set(key, buf_span(&joined), column.form);
    buf_free(&joined);
}

struct row_index row_index_make(const struct roster *roster, struct key_column column,
                                bool only_free_rows)
{
    struct row_index index = {column, .next_rows = xcalloc(roster->sheet.count, sizeof(size_t))};
    struct buf key = {0};
    for (size_t row = roster->sheet.count - 1; row > roster->header; row--) {
        if (only_free_rows && roster->authors[row])
            continue;
        key_set_from_row(&key, &roster->sheet.rows[row], column);
        if (key.len == 0)
            continue;
        size_t *first = set_add(&index.first_rows, buf_span(&key), sizeof *first, NULL);
        index.next_rows[row] = *first;
        *first = row;
    }
    buf_free(&key);
    return index;
}

size_t row_index_find(const struct row_index *index, const char *text)
{
    struct buf key = {0};
    key_set(&key, span_of(text), index->column.form);
    const size_t *first = set_find(&index->first_rows, buf_span(&key));
    buf_free(&key);
    return first ? *first : 0;
}

void row_index_free(struct row_index *index)
{
    set_free(&index->first_rows);
    free(index->next_rows);
}
