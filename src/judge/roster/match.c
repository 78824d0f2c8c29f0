/*
 * Finding which row is whose. A roster has several columns of numbers, and one student's id may be
 * in another's row:
 *
 *     Student,ID,SIS User ID
 *     "Student, Alpha",1001,1002
 *     "Student, Beta",1002,7
 *
 * So each kind of key is looked for in one column only. These are tried in turn, each for the
 * authors who are left: a team's name, an alias, an id, and a name. Only equal text matches.
 */
#include "base/set.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/roster/roster.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

enum key_kind { BY_ALIAS, BY_ID, BY_NAME };

/* The cells of a column, or of two adjacent ones that are joined as first and last names. */
struct key_column {
    size_t first;
    size_t second;         /* NO_COLUMN if there is only one */
    const char *separator; /* between the two */
    bool trusted;          /* it is the system's own, or the user chose it */
};

/* The rows that have one text in a column. Row 0 is at or above the header, so it means none. */
struct rows {
    size_t first;
    size_t second;
    bool zeros_dropped; /* from the id that found them */
};

struct matcher {
    struct roster *roster;
    struct set names; /* the rows in which each name is found, in any column */
    bool has_aliases; /* they were tried, and an id cannot take a row from one */
    bool has_ids;     /* the column of keys has the ids of the class */
    struct buf text;
    struct diag *diag;
};

/* Keys */

/* Adds TEXT in the form in which it is compared: a Mac writes an accent as a separate character. */
static void add_key(struct span text, bool ignore_case, struct buf *out)
{
    const size_t start = out->len;
    utf8_add_normalised(out, text);
    for (size_t i = start; ignore_case && i < out->len; i++)
        out->data[i] = to_lower(out->data[i]);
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

static struct span key_in_row(struct matcher *matcher, struct key_column column, size_t row)
{
    const struct spreadsheet_row *cells = &matcher->roster->sheet.rows[row];
    struct span first = bare_cell(spreadsheet_get(cells, column.first));
    if (column.trusted && column.first == 0 && roster_is_worksheet(matcher->roster) &&
        is_layout(matcher->roster->class->layout, LAYOUT_MOODLE))
        first = span_skip(first, span_trim_end(first, "0123456789").len);
    buf_clear(&matcher->text);
    add_key(first, column.trusted, &matcher->text);
    if (column.second != NO_COLUMN && first.len > 0) {
        buf_add_string(&matcher->text, column.separator);
        add_key(bare_cell(spreadsheet_get(cells, column.second)), false, &matcher->text);
    }
    return buf_span(&matcher->text);
}

static void index_column(struct matcher *matcher, struct key_column column, bool only_free_rows,
                         struct set *index)
{
    const struct roster *roster = matcher->roster;
    for (size_t row = roster->header + 1; row < roster->sheet.count; row++) {
        const struct span key =
            only_free_rows && roster->authors[row] ? span_of("") : key_in_row(matcher, column, row);
        struct rows *rows = key.len > 0 ? set_add(index, key, sizeof *rows, NULL) : NULL;
        if (rows && rows->first != row && !rows->second)
            *(rows->first ? &rows->second : &rows->first) = row;
    }
}

static struct rows look_up(struct matcher *matcher, const struct set *index, const char *text,
                           bool ignore_case)
{
    buf_clear(&matcher->text);
    add_key(span_of(text), ignore_case, &matcher->text);
    const struct rows *rows = set_find(index, buf_span(&matcher->text));
    return rows ? *rows : (struct rows){0};
}

/* Numbers the columns that can hold a name: each one alone, and then joined with a neighbour. */
static bool name_column(const struct roster *roster, size_t number, struct key_column *column)
{
    const size_t width = roster->sheet.rows[roster->header].count;
    const size_t way = number / width;
    const size_t left = number % width;
    *column = (struct key_column){way == 2 ? left + 1 : left,
                                  way == 0   ? NO_COLUMN
                                  : way == 2 ? left
                                             : left + 1,
                                  way == 3 ? "" : " ", false};
    return way <= 3;
}

/* Whether names support a match or contradict it */

static bool is_name_byte(char c)
{
    return is_letter(c) || is_wide(c);
}

/*
 * Whether a word of AUTHOR's name, or a run of it that is ASCII, is in ROW outside the column
 * SKIPPED.
 */
static bool shares_a_word(const struct submission *author, const struct spreadsheet_row *row,
                          size_t skipped)
{
    struct buf name = {0};
    struct buf cells = {0};
    add_key(name_person(author->author), true, &name);
    for (size_t i = 0; i < row->count; i++) {
        add_key(span_of(i == skipped ? "" : row->cells[i].text), true, &cells);
        buf_add_char(&cells, ' ');
    }
    bool found = false;
    for (const char *word = buf_string(&name); *word && !found;) {
        size_t length = 0;
        while (is_name_byte(word[length]) && is_wide(word[length]) == is_wide(*word))
            length++;
        found = length >= 2 && memmem(buf_string(&cells), cells.len, word, length);
        word += MAX(length, 1);
    }
    buf_free(&cells);
    buf_free(&name);
    return found;
}

/* Returns another row that has AUTHOR's full name, unless ROW has it too; or 0. */
static size_t row_by_name_instead(struct matcher *matcher, const struct submission *author,
                                  size_t row)
{
    const struct rows named =
        look_up(matcher, &matcher->names, name_after_id(author->author), false);
    return named.first == row || named.second ? 0 : named.first;
}

/* Whether a column only numbers the rows, as far as ROW shows. */
static bool is_row_number(const struct roster *roster, size_t row, size_t column)
{
    uint64_t number = 0;
    return span_to_number(bare_cell(spreadsheet_get(&roster->sheet.rows[row], column)), UINT32_MAX,
                          &number) &&
           number == row - roster->header;
}

/* Matching one kind of key */

static struct rows rows_of(struct matcher *matcher, const struct submission *author,
                           enum key_kind kind, struct key_column column, const struct set *index)
{
    const char *key = kind == BY_ALIAS ? author->alias
                      : kind == BY_ID  ? author->id
                                       : author->author;
    /* Outside a trusted column, a small number may be any score. */
    const bool is_small = kind == BY_ID && strlen(key) <= 3 && span_is_digits(span_of(key));
    if (kind == BY_ID && !column.trusted &&
        (is_small || (author->layout && author->layout->has_private_ids)))
        return (struct rows){0};
    struct rows rows = look_up(matcher, index, key, column.trusted);
    if (!rows.first && kind != BY_ALIAS) {
        rows = look_up(matcher, index, kind == BY_ID ? key + strspn(key, "0") : name_after_id(key),
                       column.trusted);
        rows.zeros_dropped = kind == BY_ID;
    }
    return rows;
}

/* A name never matches a row that has another id than the author's. */
static bool has_another_id(const struct roster *roster, const struct submission *author, size_t row)
{
    return *author->id && *spreadsheet_get(&roster->sheet.rows[row], roster->keys);
}

/* Returns a new array with the rows of each author in COLUMN. COUNT is how many have one. */
static struct rows *match_column(struct matcher *matcher, enum key_kind kind,
                                 struct key_column column, size_t *count)
{
    const struct roster *roster = matcher->roster;
    struct rows *found = xcalloc(roster->class->count, sizeof *found);
    struct set index = {0};
    bool contradicted = false;
    index_column(matcher, column, kind == BY_NAME || matcher->has_aliases, &index);
    *count = 0;
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct submission *author = &roster->class->items[i];
        const struct rows rows = roster->first_lines[i]
                                     ? (struct rows){0}
                                     : rows_of(matcher, author, kind, column, &index);
        if (!rows.first || (kind == BY_NAME && !column.trusted && matcher->has_ids &&
                            has_another_id(roster, author, rows.first)))
            continue;
        /* Without its zeros, 0001 is also the number of the first row. */
        if (rows.zeros_dropped && !column.trusted && name_person(author->author).len > 0)
            contradicted |= row_by_name_instead(matcher, author, rows.first) ||
                            (is_row_number(roster, rows.first, column.first) &&
                             !shares_a_word(author, &roster->sheet.rows[rows.first], NO_COLUMN));
        found[i] = rows;
        ++*count;
    }
    *count = contradicted ? 0 : *count;
    set_free(&index);
    return found;
}

static bool take_row(struct matcher *matcher, size_t index, size_t row)
{
    struct roster *roster = matcher->roster;
    const struct submission *author = &roster->class->items[index];
    const size_t line = roster->sheet.rows[row].line;
    if (roster->authors[row])
        return diag_fail(matcher->diag, (struct position){.line = line},
                         "this row matches two authors: %s and %s",
                         submission_label(roster->authors[row]).text,
                         submission_label(author).text);
    roster->authors[row] = author;
    roster->first_lines[index] = roster->first_lines[index] ? roster->first_lines[index] : line;
    return true;
}

/*
 * Moodle numbers teams as it does people, so the name on the row must show that it is a person's.
 */
static bool check_not_a_team(struct matcher *matcher, const struct submission *author, size_t row)
{
    const struct roster *roster = matcher->roster;
    const struct spreadsheet_row *cells = &roster->sheet.rows[row];
    const bool has_names = roster->marks > 1 && name_person(author->author).len > 0 &&
                           !span_is_digits(span_of(author->author));
    return !is_layout(author->layout, LAYOUT_MOODLE) || !has_names ||
           shares_a_word(author, cells, roster_column_called(roster, "Group")) ||
           (roster->options.id_column && roster_column_called(roster, "Group") == NO_COLUMN) ||
           diag_fail(matcher->diag, (struct position){.line = cells->line},
                     "this row has the id of %s, but another name; if that is a team, the roster "
                     "needs a column 'Group' with the team's name in it",
                     submission_label(author).text);
}

static bool take_rows(struct matcher *matcher, enum key_kind kind, struct key_column column,
                      const struct rows found[])
{
    struct roster *roster = matcher->roster;
    const struct spreadsheet_row *rows = roster->sheet.rows;
    if (column.first == roster->marks)
        return diag_fail(matcher->diag, (struct position){.line = rows[roster->header].line},
                         "the column for the marks holds the students' ids or names");
    roster->keys = roster->keys == NO_COLUMN ? column.first : roster->keys;
    matcher->has_ids |= kind == BY_ID;
    matcher->has_aliases |= kind == BY_ALIAS;
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct submission *author = &roster->class->items[i];
        size_t second = found[i].second;
        if (found[i].first && kind == BY_ID)
            roster->keys = column.first;
        /* A column that was guessed may be one of groups, and a Moodle id is of one assignment. */
        if (found[i].first && !second && kind == BY_ID &&
            (!column.trusted ||
             (is_layout(author->layout, LAYOUT_MOODLE) && !roster->options.id_column)))
            second = row_by_name_instead(matcher, author, found[i].first);
        if (second)
            return diag_fail(matcher->diag, (struct position){.line = rows[second].line},
                             "two rows match %s: this one and line %zu",
                             submission_label(author).text, rows[found[i].first].line);
        if (found[i].first &&
            ((kind == BY_ID && !check_not_a_team(matcher, author, found[i].first)) ||
             !take_row(matcher, i, found[i].first)))
            return false;
    }
    return true;
}

static bool match_in(struct matcher *matcher, enum key_kind kind, size_t trusted_column)
{
    const struct key_column column = {trusted_column, NO_COLUMN, "", true};
    size_t count = 0;
    struct rows *found = match_column(matcher, kind, column, &count);
    const bool ok = take_rows(matcher, kind, column, found);
    free(found);
    return ok;
}

/* Uses the column that has the most authors. If another has as many, the two must agree. */
static bool match_in_best_column(struct matcher *matcher, enum key_kind kind)
{
    const struct roster *roster = matcher->roster;
    struct rows *best = NULL;
    struct key_column best_column;
    struct key_column column;
    size_t most = 0;
    for (size_t number = 0, count;
         name_column(roster, number, &column) && (kind == BY_NAME || column.second == NO_COLUMN);
         number++) {
        struct rows *found = match_column(matcher, kind, column, &count);
        for (size_t i = 0; best && count == most && i < roster->class->count; i++)
            if (best[i].first && found[i].first && found[i].first != best[i].first &&
                !best[i].second)
                best[i].second = found[i].first;
        free(count > most ? best : found);
        if (count > most) {
            best = found;
            best_column = column;
            most = count;
        }
    }
    const bool ok = !best || take_rows(matcher, kind, best_column, best);
    free(best);
    return ok;
}

/* Canvas writes "Team Blue" as teamblue, so only the letters and digits are compared. */
static struct span team_key(struct matcher *matcher, const char *name)
{
    struct buf *text = &matcher->text;
    size_t length = 0;
    buf_clear(text);
    add_key(span_of(name), true, text);
    for (size_t i = 0; i < text->len; i++)
        if (is_name_byte(text->data[i]) || is_digit(text->data[i]))
            text->data[length++] = text->data[i];
    return (struct span){buf_string(text), length};
}

/* Gives each team the rows of all its members. */
static bool match_teams(struct matcher *matcher)
{
    struct roster *roster = matcher->roster;
    const size_t column = roster_column_called(roster, "Group");
    struct set teams = {0};
    bool ok = true;
    for (size_t i = 0; column != NO_COLUMN && i < roster->class->count; i++)
        *(size_t *)set_add(&teams, team_key(matcher, roster->class->items[i].author), sizeof i,
                           NULL) = i;
    for (size_t row = roster->header + 1; ok && column != NO_COLUMN && row < roster->sheet.count;
         row++) {
        const struct span key =
            team_key(matcher, spreadsheet_get(&roster->sheet.rows[row], column));
        const size_t *team = key.len > 0 ? set_find(&teams, key) : NULL;
        ok = !team || take_row(matcher, *team, row);
        roster->keys = team ? column : roster->keys;
    }
    set_free(&teams);
    return ok;
}

static bool find_id_column(const struct roster *roster, size_t *column, struct diag *diag)
{
    const struct class_layout *layout = roster->class->layout;
    if (roster->options.id_column)
        return roster_find_column(roster, roster->options.id_column, "--id-column", column, diag);
    *column = is_layout(layout, LAYOUT_MOODLE) && roster_is_worksheet(roster)
                  ? 0
                  : roster_column_called(roster, layout ? layout->id_header : NULL);
    return true;
}

bool roster_match(struct roster *roster, struct diag *diag)
{
    const struct class_layout *layout = roster->class->layout;
    struct matcher matcher = {roster, .diag = diag};
    struct key_column column;
    roster->authors = xcalloc(roster->sheet.count, sizeof(struct submission *));
    roster->first_lines = xcalloc(roster->class->count, sizeof *roster->first_lines);
    roster->keys = NO_COLUMN;
    for (size_t number = 0; name_column(roster, number, &column); number++)
        index_column(&matcher, column, false, &matcher.names);
    size_t ids = NO_COLUMN;
    const size_t aliases = roster_column_called(roster, layout ? layout->alias_header : NULL);
    bool ok = find_id_column(roster, &ids, diag) && match_teams(&matcher);
    /* A column that the user chose may have names, and no other column is then used. */
    if (roster->options.id_column)
        ok = ok && match_in(&matcher, BY_ID, ids) && match_in(&matcher, BY_ALIAS, ids) &&
             match_in(&matcher, BY_NAME, ids);
    else
        ok = ok && (aliases == NO_COLUMN || match_in(&matcher, BY_ALIAS, aliases)) &&
             (ids == NO_COLUMN ? match_in_best_column(&matcher, BY_ID)
                               : match_in(&matcher, BY_ID, ids)) &&
             match_in_best_column(&matcher, BY_NAME);
    set_free(&matcher.names);
    buf_free(&matcher.text);
    return ok;
}
