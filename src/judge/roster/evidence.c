#include "judge/roster/evidence.h"

#include "judge/class/names.h"
#include "judge/roster/keys.h"
#include "text/utf8.h"

#include <stdlib.h>

static const char part_separators[] = "-_";

/* The value of each text is one of the rows that have it. A single cell comes before a pair. */
struct set evidence_collect(const struct roster *roster)
{
    struct set cells = {0};
    struct buf key = {0};
    struct key_column column;
    for (size_t number = 0; key_column_for_names(roster, number, KEY_LOOSE, &column); number++) {
        for (size_t row = roster->header + 1; row < roster->sheet.count; row++) {
            key_set_from_row(&key, &roster->sheet.rows[row], column);
            if (key.len == 0)
                continue;
            size_t *found = set_add(&cells, buf_span(&key), sizeof *found, NULL);
            if (*found == 0)
                *found = row;
        }
    }
    buf_free(&key);
    return cells;
}

static bool row_has(const struct roster *roster, size_t row, struct span key)
{
    struct buf cell = {0};
    struct key_column column;
    bool found = false;
    for (size_t number = 0; !found && key_column_for_names(roster, number, KEY_LOOSE, &column);
         number++) {
        key_set_from_row(&cell, &roster->sheet.rows[row], column);
        found = span_equal(buf_span(&cell), key);
    }
    buf_free(&cell);
    return found;
}

/* Returns ROW if it has TEXT, or else another row that has it, or 0. */
static size_t row_with(const struct roster *roster, const struct set *cells, struct span text,
                       size_t row)
{
    struct buf key = {0};
    key_set(&key, text, KEY_LOOSE);
    const size_t *some_row = set_find(cells, buf_span(&key));
    size_t found = some_row ? *some_row : 0;
    if (found && found != row && row_has(roster, row, buf_span(&key)))
        found = row;
    buf_free(&key);
    return found;
}

static struct span without_last_part(struct span parts)
{
    while (parts.len > 0 && !strchr(part_separators, parts.data[parts.len - 1]))
        parts.len--;
    return span_trim_end(parts, part_separators);
}

/* Longer runs of parts are tried first, so that Ana-Maria is not mistaken for Ana. */
struct name_evidence name_evidence(const struct roster *roster, const struct set *cells,
                                   const struct submission *author, size_t row)
{
    const char *const name = name_after_id(author->author);
    struct name_evidence evidence = {0};
    for (const char *rest = name; *rest; rest += strspn(rest, part_separators)) {
        size_t length = strcspn(rest, part_separators);
        for (struct span parts = span_of(rest); parts.len > 0; parts = without_last_part(parts)) {
            /* The 2 of ana-2 names nobody, although a team can be called 2. */
            if (parts.len < strlen(name) && span_only_has(parts, "0123456789-_"))
                continue;
            const size_t found = row_with(roster, cells, parts, row);
            if (!found)
                continue;
            if (found == row)
                evidence.in_row = true;
            else if (!evidence.other_row)
                evidence.other_row = found;
            length = parts.len;
            break;
        }
        rest += length;
    }
    return evidence;
}

static void add_ascii_letters(const char *name, struct buf *out)
{
    for (; *name; name++)
        if (is_letter(*name))
            buf_add_char(out, *name);
}

/* If a name is undecoded, its ASCII letters can still confirm an id, provided that it has some. */
static bool have_same_ascii_letters(const char *name, const char *other)
{
    enum { ENOUGH_LETTERS = 2 };
    struct buf letters = {0};
    struct buf other_letters = {0};
    add_ascii_letters(name, &letters);
    add_ascii_letters(other, &other_letters);
    const bool same =
        letters.len >= ENOUGH_LETTERS && span_equal(buf_span(&letters), buf_span(&other_letters));
    buf_free(&other_letters);
    buf_free(&letters);
    return same;
}

bool names_the_participant(const struct submission *author, const struct spreadsheet_row *row)
{
    const char *const name = spreadsheet_get(row, 1);
    const bool are_decoded = utf8_is_valid(span_of(name)) && utf8_is_valid(span_of(author->author));
    if (!are_decoded && have_same_ascii_letters(name, author->author))
        return true;
    char *text = xasprintf("%s %s", spreadsheet_get(row, 0), spreadsheet_get(row, 1));
    struct buf person = {0};
    struct buf key = {0};
    key_set(&person, span_of(text), KEY_LOOSE);
    bool found = true;
    for (struct span rest = span_of(author->author), word;
         found && span_split(&rest, ' ', &word);) {
        key_set(&key, word, KEY_LOOSE);
        found = strstr(buf_string(&person), buf_string(&key)) != NULL;
    }
    buf_free(&key);
    buf_free(&person);
    free(text);
    return found;
}
