/*
 * Finding which row is whose. A roster has several columns of names and numbers, and one student's
 * id may be in another's row:
 *
 *     Student,ID,SIS User ID
 *     "Student, Alpha",1001,1002
 *     "Student, Beta",1002,7
 *
 * So each kind of key is looked for in one column only, and only equal text matches. There are
 * three ways to proceed:
 *
 *   - The user named a column. It is obeyed, and an author gets every row that has their key.
 *   - The download is of teams, and the roster has that system's own column of teams. Each team
 *     gets the rows of its members, and no other column is used.
 *   - Otherwise each author gets one row, by an alias, an id or a name, in that order. Whatever
 *     points to a second row is an error, which the user resolves by naming the column.
 */
#include "judge/roster/match.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/roster/columns.h"
#include "judge/roster/evidence.h"
#include "judge/roster/keys.h"
#include "text/utf8.h"

#include <stdlib.h>

enum key_kind { BY_ALIAS, BY_ID, BY_NAME };

struct matcher {
    struct roster *roster;
    struct set cells; /* see evidence_collect */
    bool has_aliases; /* they were tried, and an id cannot take a row from one */
    bool has_ids;     /* the column of keys has the ids of the class */
    struct diag *diag;
};

static struct position place_of(const struct roster *roster, size_t row)
{
    return (struct position){.line = roster->sheet.rows[row].line};
}

static const char *cell_at(const struct roster *roster, size_t row, size_t column)
{
    return spreadsheet_get(&roster->sheet.rows[row], column);
}

static bool has_row(const struct roster *roster, const struct submission *author)
{
    return roster->first_lines[author - roster->class->items] > 0;
}

static bool is_moodle_worksheet(const struct roster *roster)
{
    return is_layout(roster->class->layout, LAYOUT_MOODLE) && roster_is_worksheet(roster);
}

static bool take_row(struct matcher *matcher, const struct submission *author, size_t row,
                     size_t column)
{
    struct roster *roster = matcher->roster;
    if (column == roster->marks)
        return diag_fail(matcher->diag, place_of(roster, roster->header),
                         "the column for the marks holds the students' ids or names");
    if (roster->authors[row])
        return diag_fail(
            matcher->diag, place_of(roster, row), "this row matches two authors: %s and %s",
            submission_label(roster->authors[row]).text, submission_label(author).text);
    roster->authors[row] = author;
    if (!has_row(roster, author))
        roster->first_lines[author - roster->class->items] = roster->sheet.rows[row].line;
    if (roster->keys == NO_COLUMN)
        roster->keys = column;
    return true;
}

/* Gives AUTHOR the row FIRST, unless it is 0, and every later row with the same key. */
static bool take_rows(struct matcher *matcher, const struct submission *author,
                      const struct row_index *index, size_t first)
{
    for (size_t row = first; row; row = index->next_rows[row])
        if (!take_row(matcher, author, row, index->column.first))
            return false;
    return true;
}

static bool refuse_two_rows(struct matcher *matcher, const struct submission *author, size_t first,
                            size_t second)
{
    return diag_fail(matcher->diag, place_of(matcher->roster, second),
                     "two rows match %s: this one and line %zu; correct the roster, or name the "
                     "column of ids or teams with --id-column",
                     submission_label(author).text, matcher->roster->sheet.rows[first].line);
}

/* A spreadsheet drops the zeros that an id starts with. */
static const char *without_zeros(const char *id)
{
    return id + strspn(id, "0");
}

static size_t find_row(const struct row_index *index, const struct submission *author,
                       enum key_kind kind)
{
    if (kind == BY_ALIAS)
        return row_index_find(index, author->alias);
    const size_t row = row_index_find(index, kind == BY_ID ? author->id : author->author);
    if (row)
        return row;
    return row_index_find(index, kind == BY_ID ? without_zeros(author->id)
                                               : name_after_id(author->author));
}

/* Indexes a column that the user or the course system says has keys of this KIND. */
static struct row_index index_known_column(const struct matcher *matcher, enum key_kind kind,
                                           size_t column)
{
    const bool has_participants =
        kind == BY_ID && column == 0 && is_moodle_worksheet(matcher->roster);
    return row_index_make(matcher->roster,
                          key_column(column, has_participants ? KEY_PARTICIPANT : KEY_ANY_CASE),
                          kind == BY_NAME || matcher->has_aliases);
}

/* Gives each author who has no row yet all the rows that have their key in COLUMN. */
static bool match_all_rows(struct matcher *matcher, enum key_kind kind, size_t column)
{
    const struct submissions *class = matcher->roster->class;
    struct row_index index = index_known_column(matcher, kind, column);
    bool ok = true;
    for (size_t i = 0; ok && i < class->count; i++) {
        const struct submission *author = &class->items[i];
        if (!has_row(matcher->roster, author))
            ok = take_rows(matcher, author, &index, find_row(&index, author, kind));
    }
    row_index_free(&index);
    return ok;
}

/* Teams */

/* Canvas writes both "Group 1.1" and "Group 11" as group11. */
static bool check_one_team(struct matcher *matcher, const struct submission *team,
                           const struct row_index *index, size_t first)
{
    const struct roster *roster = matcher->roster;
    const size_t column = index->column.first;
    for (size_t row = first; row; row = index->next_rows[row])
        if (strcmp(cell_at(roster, row, column), cell_at(roster, first, column)) != 0)
            return diag_fail(matcher->diag, place_of(roster, row),
                             "%s could be the name on this row or the one on line %zu, because "
                             "the download writes them alike; change one of them in the roster",
                             submission_label(team).text, roster->sheet.rows[first].line);
    return true;
}

/* Moodle puts the students who are in no group into a default one, whose folder has no id. */
static bool take_rows_without_team(struct matcher *matcher, const struct submission *team,
                                   size_t column)
{
    const struct roster *roster = matcher->roster;
    for (size_t row = roster->header + 1; row < roster->sheet.count; row++) {
        if (!*cell_at(roster, row, 0) || *cell_at(roster, row, column))
            continue;
        if (!take_row(matcher, team, row, column))
            return false;
    }
    return true;
}

static bool match_team(struct matcher *matcher, const struct submission *team,
                       const struct row_index *index)
{
    const size_t first = row_index_find(index, team->author);
    if (!first && !*team->id && is_moodle_worksheet(matcher->roster))
        return take_rows_without_team(matcher, team, index->column.first);
    return check_one_team(matcher, team, index, first) && take_rows(matcher, team, index, first);
}

/* FORM is how the system of the download writes a team's name. */
static bool match_teams(struct matcher *matcher, size_t column, enum key_form form)
{
    const struct roster *roster = matcher->roster;
    struct row_index index = row_index_make(roster, key_column(column, form), false);
    bool ok = true;
    for (size_t i = 0; ok && i < roster->class->count; i++) {
        const struct submission *team = &roster->class->items[i];
        if (team->layout == roster->class->layout && !has_row(roster, team))
            ok = match_team(matcher, team, &index);
    }
    row_index_free(&index);
    return ok;
}

/* In Moodle's worksheet, the full name is the second cell of ROW. */
static bool has_same_name(const struct roster *roster, const struct submission *author, size_t row)
{
    struct buf name = {0};
    struct buf cell = {0};
    key_set(&name, span_of(author->author), KEY_MOODLE_TEAM);
    key_set_from_row(&cell, &roster->sheet.rows[row], key_column(1, KEY_MOODLE_TEAM));
    const bool same = span_equal(buf_span(&name), buf_span(&cell));
    buf_free(&cell);
    buf_free(&name);
    return same;
}

/* A teacher may have added the column Group, and called a group after one of the students. */
static bool check_teams_are_not_people(struct matcher *matcher)
{
    const struct roster *roster = matcher->roster;
    struct row_index people = row_index_make(roster, key_column(0, KEY_PARTICIPANT), false);
    bool ok = true;
    for (size_t row = roster->header + 1; ok && row < roster->sheet.count; row++) {
        const struct submission *team = roster->authors[row];
        const size_t person = team ? row_index_find(&people, team->id) : 0;
        if (!person || roster->authors[person] == team)
            continue;
        if (has_same_name(roster, team, person))
            ok = refuse_two_rows(matcher, team, person, row);
    }
    row_index_free(&people);
    return ok;
}

/* Returns the column in which the download's own system lists teams, if it is used; or NO_COLUMN.
 */
static size_t find_team_column(const struct roster *roster)
{
    size_t column = NO_COLUMN;
    if (is_moodle_worksheet(roster))
        return roster_column_called(roster, "Group");
    if (is_layout(roster->class->layout, LAYOUT_GITHUB))
        column = roster_column_called(roster, "group_name");
    for (size_t row = roster->header + 1; row < roster->sheet.count; row++)
        if (*cell_at(roster, row, column))
            return column;
    return NO_COLUMN;
}

/* The column that the user named */

static bool match_chosen_column(struct matcher *matcher, size_t column)
{
    const struct class_layout *layout = matcher->roster->class->layout;
    if (is_layout(layout, LAYOUT_MOODLE) && !match_teams(matcher, column, KEY_MOODLE_TEAM))
        return false;
    if (is_layout(layout, LAYOUT_GITHUB) && !match_teams(matcher, column, KEY_GITHUB_TEAM))
        return false;
    /* In a column of Moodle's teams, 11 is the name of one and not the id of another. */
    const bool has_names = is_layout(layout, LAYOUT_MOODLE) && matcher->roster->keys != NO_COLUMN;
    if (!has_names && !match_all_rows(matcher, BY_ID, column))
        return false;
    if (is_layout(layout, LAYOUT_CANVAS) && !match_teams(matcher, column, KEY_CANVAS_TEAM))
        return false;
    return match_all_rows(matcher, BY_ALIAS, column) && match_all_rows(matcher, BY_NAME, column);
}

/* One row for each author */

/* An id can be mistyped, and Moodle numbers its teams in the same way as its people. */
static bool check_id(struct matcher *matcher, const struct submission *author, size_t row)
{
    const struct roster *roster = matcher->roster;
    const size_t other = name_evidence(roster, &matcher->cells, author, row).other_row;
    if (other)
        return diag_fail(matcher->diag, place_of(roster, other),
                         "two rows match %s: this one by name, and line %zu by id; correct the "
                         "id, or name the column of ids or teams with --id-column",
                         submission_label(author).text, roster->sheet.rows[row].line);
    if (is_layout(author->layout, LAYOUT_MOODLE) &&
        !names_the_participant(author, &roster->sheet.rows[row]))
        return diag_fail(matcher->diag, place_of(roster, row),
                         "this row has the id of %s, but another name; name the column of ids or "
                         "teams with --id-column",
                         submission_label(author).text);
    return true;
}

/* Gives AUTHOR the row ROW, unless it is 0. No other row may have the same key. */
static bool take_only_row(struct matcher *matcher, const struct submission *author,
                          enum key_kind kind, const struct row_index *index, size_t row)
{
    if (!row)
        return true;
    if (index->next_rows[row])
        return refuse_two_rows(matcher, author, row, index->next_rows[row]);
    if (kind == BY_ID) {
        if (!check_id(matcher, author, row))
            return false;
        matcher->roster->keys = index->column.first;
        matcher->has_ids = true;
    }
    return take_row(matcher, author, row, index->column.first);
}

static bool match_own_column(struct matcher *matcher, enum key_kind kind, size_t column)
{
    const struct submissions *class = matcher->roster->class;
    struct row_index index = index_known_column(matcher, kind, column);
    bool ok = true;
    for (size_t i = 0; ok && i < class->count; i++) {
        const struct submission *author = &class->items[i];
        if (!has_row(matcher->roster, author))
            ok = take_only_row(matcher, author, kind, &index, find_row(&index, author, kind));
    }
    row_index_free(&index);
    matcher->has_ids |= kind == BY_ID;
    matcher->has_aliases |= kind == BY_ALIAS;
    return ok;
}

/* Detecting a column from its contents */

static bool is_coincidence(const struct matcher *matcher, const struct submission *author,
                           enum key_kind kind, const struct row_index *index, size_t row)
{
    enum { LONGEST_SCORE = 3 };
    const struct roster *roster = matcher->roster;
    /* The row has an id, and it was not the author's. */
    if (kind == BY_NAME)
        return matcher->has_ids && *author->id && *cell_at(roster, row, roster->keys);
    /* Moodle's ids belong to one assignment, and are only in its worksheet. */
    if (author->layout &&
        (author->layout->has_private_ids || is_layout(author->layout, LAYOUT_MOODLE)))
        return true;
    /* A small number may be a score, or the number of the row. */
    const bool has_zeros = row_index_find(index, author->id) != 0;
    const struct span number = span_of(has_zeros ? author->id : without_zeros(author->id));
    if (number.len > LONGEST_SCORE || !span_only_has(number, "0123456789"))
        return false;
    return !name_evidence(roster, &matcher->cells, author, row).in_row;
}

struct key_candidate {
    struct row_index index;
    size_t *rows; /* for each author who still needs one, the first with their key; or 0 */
    size_t count; /* of all the authors whose key is in the column */
};

/* Counts the rows that already have an author, and have that author's name in COLUMN. */
static size_t count_known_names(const struct roster *roster, struct key_column column)
{
    struct buf cell = {0};
    struct buf name = {0};
    size_t count = 0;
    for (size_t row = roster->header + 1; row < roster->sheet.count; row++) {
        if (!roster->authors[row])
            continue;
        key_set_from_row(&cell, &roster->sheet.rows[row], column);
        key_set(&name, span_of(name_after_id(roster->authors[row]->author)), column.form);
        count += cell.len > 0 && span_equal(buf_span(&cell), buf_span(&name));
    }
    buf_free(&name);
    buf_free(&cell);
    return count;
}

static struct key_candidate try_column(const struct matcher *matcher, enum key_kind kind,
                                       struct key_column column)
{
    const struct roster *roster = matcher->roster;
    struct key_candidate candidate = {
        .index = row_index_make(roster, column, true),
        .rows = xcalloc(roster->class->count, sizeof(size_t)),
        .count = kind == BY_NAME ? count_known_names(roster, column) : 0,
    };
    for (size_t i = 0; i < roster->class->count; i++) {
        const struct submission *author = &roster->class->items[i];
        const size_t row = has_row(roster, author) ? 0 : find_row(&candidate.index, author, kind);
        if (row && !is_coincidence(matcher, author, kind, &candidate.index, row)) {
            candidate.rows[i] = row;
            candidate.count++;
        }
    }
    return candidate;
}

/*
 * A column of partners or tutors can have as many of the keys as the right one, or more. So RIVAL
 * may differ from BEST only if it has fewer, and only where it lacks a key or repeats one.
 */
static bool check_rival(struct matcher *matcher, const struct key_candidate *best,
                        const struct key_candidate *rival)
{
    const struct roster *roster = matcher->roster;
    for (size_t i = 0; i < roster->class->count; i++) {
        const size_t row = rival->rows[i];
        if (row == best->rows[i])
            continue;
        const bool contradicts = row && best->rows[i] && !rival->index.next_rows[row];
        if (rival->count < best->count && !contradicts)
            continue;
        return diag_fail(
            matcher->diag, place_of(roster, roster->header),
            "the columns '%s' and '%s' disagree about which row is for %s; name the "
            "right column with --id-column",
            excerpt(span_of(cell_at(roster, roster->header, best->index.column.first))).text,
            excerpt(span_of(cell_at(roster, roster->header, rival->index.column.first))).text,
            submission_label(&roster->class->items[i]).text);
    }
    return true;
}

/* Uses the column that has the keys of the most authors. */
static bool match_detected_column(struct matcher *matcher, enum key_kind kind)
{
    const struct roster *roster = matcher->roster;
    struct key_candidate *candidates = NULL;
    size_t count = 0;
    size_t best = 0;
    for (struct key_column column; key_column_for_names(roster, count, KEY_EXACT, &column);
         count++) {
        if (kind == BY_ID && column.second != NO_COLUMN)
            break;
        candidates = array_grow(candidates, count, sizeof *candidates);
        candidates[count] = try_column(matcher, kind, column);
        /* Only the rows are needed from here on, and a wide roster has many indexes. */
        set_free(&candidates[count].index.first_rows);
        if (candidates[count].count > candidates[best].count)
            best = count;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = check_rival(matcher, &candidates[best], &candidates[i]);
    for (size_t i = 0; ok && count > 0 && i < roster->class->count; i++)
        ok = take_only_row(matcher, &roster->class->items[i], kind, &candidates[best].index,
                           candidates[best].rows[i]);
    for (size_t i = 0; i < count; i++) {
        row_index_free(&candidates[i].index);
        free(candidates[i].rows);
    }
    free(candidates);
    return ok;
}

static bool match_people(struct matcher *matcher, size_t aliases)
{
    const struct roster *roster = matcher->roster;
    const struct class_layout *layout = roster->class->layout;
    size_t ids = roster_column_called(roster, layout ? layout->id_header : NULL);
    if (is_moodle_worksheet(roster))
        ids = 0;
    matcher->cells = evidence_collect(roster);
    if (aliases != NO_COLUMN && !match_own_column(matcher, BY_ALIAS, aliases))
        return false;
    const bool ok = ids == NO_COLUMN ? match_detected_column(matcher, BY_ID)
                                     : match_own_column(matcher, BY_ID, ids);
    return ok && match_detected_column(matcher, BY_NAME);
}

static bool match_without_help(struct matcher *matcher)
{
    const struct roster *roster = matcher->roster;
    const struct class_layout *layout = roster->class->layout;
    const size_t aliases = roster_column_called(roster, layout ? layout->alias_header : NULL);
    const size_t teams = find_team_column(roster);
    if (teams == NO_COLUMN)
        return match_people(matcher, aliases);
    /* Each member's row has the team's repository, even if GitHub had to add a number to it. */
    if (is_layout(layout, LAYOUT_GITHUB))
        return match_all_rows(matcher, BY_ALIAS, aliases) &&
               match_teams(matcher, teams, KEY_GITHUB_TEAM);
    if (!match_teams(matcher, teams, KEY_MOODLE_TEAM))
        return false;
    if (roster->keys == NO_COLUMN)
        return match_people(matcher, aliases);
    return check_teams_are_not_people(matcher);
}

bool roster_match(struct roster *roster, struct diag *diag)
{
    roster->authors = xcalloc(roster->sheet.count, sizeof(struct submission *));
    roster->first_lines = xcalloc(roster->class->count, sizeof *roster->first_lines);
    roster->keys = NO_COLUMN;
    struct matcher matcher = {roster, .diag = diag};
    if (roster->options.id_column) {
        size_t column = NO_COLUMN;
        return roster_find_column(roster, roster->options.id_column, "--id-column", &column,
                                  diag) &&
               match_chosen_column(&matcher, column);
    }
    const bool ok = match_without_help(&matcher);
    set_free(&matcher.cells);
    return ok;
}
