/*
 * Which row is whose. A roster has several columns of numbers, and one student's id may stand in
 * another's row:
 *
 *     Student,ID,SIS User ID
 *     "Student, Alpha",1001,1002
 *     "Student, Beta",1002,7
 *
 * So ids are looked for in one column only: the download's own, or else the one that has the most
 * of them. The authors who are left are looked for by name, also in one column, and never in a row
 * that has another id than theirs. Only equal text matches.
 */
#include "judge/roster/roster.h"

#include "judge/class/layouts.h"
#include "judge/class/names.h"

#include <stdlib.h>

/* A text that stands for an author. */
struct key {
    const char *text;
    size_t author;
    bool loose; /* it counts only if their other key is in no row */
};

/* The rows that have an author's key in one column. */
struct row_match {
    struct spreadsheet_row *row;
    struct spreadsheet_row *second;
    bool loose;
};

/* One round of matching: by id, or by name. */
struct round {
    struct roster *roster;
    bool by_id;
    struct key *keys; /* sorted, regardless of letter case */
    size_t key_count;
    size_t own_column; /* where the download's system puts these keys, or NO_COLUMN */
    bool *taken;       /* for each row */
};

const char *roster_number_after_word(const char *cell)
{
    const char *number = cell + strcspn(cell, "0123456789");
    return number > cell && span_is_digits(span_of(number)) ? number : NULL;
}

static bool follows_a_word(const struct roster *roster, size_t column)
{
    size_t count = 0;
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++)
        count += roster_number_after_word(spreadsheet_get(&roster->sheet.rows[i], column)) != NULL;
    return 2 * count >= roster->sheet.count - roster->header;
}

static size_t find_own_column(const struct roster *roster)
{
    const struct class_layout *download = roster->class->layout;
    const struct spreadsheet_row *header = &roster->sheet.rows[roster->header];
    for (size_t i = 0; download && download->id_header && i < header->count; i++)
        if (strcasecmp(header->cells[i].text, download->id_header) == 0)
            return i;
    for (size_t i = 0; download && download->word_before_id && i < header->count; i++)
        if (follows_a_word(roster, i))
            return i;
    return NO_COLUMN;
}

/* CELL without what a spreadsheet adds to make it text or a number: '7, ="7", 7.0. */
static char *bare_cell(const char *cell)
{
    struct span text = span_trim_end(span_of(cell + strspn(cell, " \t'=\"")), " \t\"");
    while (span_ends_with_nocase(text, "\u00A0"))
        text.len -= strlen("\u00A0");
    if (span_ends_with(text, ".0") && span_is_digits((struct span){text.data, text.len - 2}))
        text.len -= 2;
    return xstrndup(text.data, text.len);
}

static size_t first_key_from(const struct round *round, const char *text)
{
    size_t low = 0;
    for (size_t high = round->key_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcasecmp(round->keys[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Outside the system's own column a small number may be any score, and Ana is not the login ana. */
static bool is_convincing(const struct key *key, const char *text)
{
    return strcmp(key->text, text) == 0 &&
           (key->loose || strlen(text) > 3 || !span_is_digits(span_of(text)));
}

static bool has_another_id(const struct roster *roster, const struct key *key,
                           const struct spreadsheet_row *row)
{
    return *roster->class->items[key->author].id && *spreadsheet_get(row, roster->keys);
}

static void note_fit(struct row_match *fit, struct spreadsheet_row *row, bool loose)
{
    if (!fit->row || (fit->loose && !loose))
        *fit = (struct row_match){.row = row, .loose = loose};
    else if (fit->loose == loose && !fit->second)
        fit->second = row;
}

static void fit_row(const struct round *round, struct spreadsheet_row *row, size_t column,
                    struct row_match fits[])
{
    const bool own = column == round->own_column;
    char *cell = bare_cell(spreadsheet_get(row, column));
    const char *number =
        own && round->roster->class->layout->word_before_id ? roster_number_after_word(cell) : NULL;
    const char *text = number ? number : cell;
    for (size_t i = first_key_from(round, text);
         i < round->key_count && strcasecmp(round->keys[i].text, text) == 0; i++) {
        const struct key *key = &round->keys[i];
        if ((own || is_convincing(key, text)) && !has_another_id(round->roster, key, row))
            note_fit(&fits[key->author], row, key->loose);
    }
    free(cell);
}

/* A new array with the fit of each author in COLUMN. COUNT is how many have a row. */
static struct row_match *fit_column(const struct round *round, size_t column, size_t *count)
{
    const struct roster *roster = round->roster;
    struct row_match *fits = xcalloc(roster->class->count, sizeof *fits);
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++)
        if (!round->taken[i])
            fit_row(round, &roster->sheet.rows[i], column, fits);
    *count = 0;
    for (size_t i = 0; i < roster->class->count; i++)
        *count += fits[i].row != NULL;
    return fits;
}

/* Makes a row of OTHERS that contradicts FITS the second that fits its author. */
static void add_conflicts(struct row_match fits[], const struct row_match others[], size_t authors)
{
    for (size_t i = 0; i < authors; i++)
        if (fits[i].row && others[i].row && others[i].row != fits[i].row && !fits[i].second)
            fits[i].second = others[i].row;
}

/* The fits in the column that has the most; NULL if none has any. */
static struct row_match *best_fits(const struct round *round, size_t *column)
{
    const struct roster *roster = round->roster;
    struct row_match *best = NULL;
    size_t most = 0;
    for (size_t i = 0, count; i < roster->sheet.rows[roster->header].count; i++) {
        if (round->own_column != NO_COLUMN && i != round->own_column)
            continue;
        struct row_match *fits = fit_column(round, i, &count);
        if (count > most) {
            free(best);
            best = fits;
            most = count;
            *column = i;
            continue;
        }
        if (best && count == most)
            add_conflicts(best, fits, roster->class->count);
        free(fits);
    }
    return best;
}

static bool names_author(const struct spreadsheet_row *row, const struct submission *author)
{
    const char *name = name_after_id(author->author);
    for (size_t i = 0; *name && i < row->count; i++)
        if (strcmp(row->cells[i].text, name) == 0)
            return true;
    return false;
}

/* Unless its header says so, a column of ids may be one of groups, or an id may be mistyped. */
static struct spreadsheet_row *row_by_name_instead(const struct roster *roster, size_t author,
                                                   const struct spreadsheet_row *row, size_t column)
{
    const struct submission *submission = &roster->class->items[author];
    const struct class_layout *download = roster->class->layout;
    const char *header = spreadsheet_get(&roster->sheet.rows[roster->header], column);
    if (names_author(row, submission) ||
        (download && download->id_header && strcasecmp(header, download->id_header) == 0))
        return NULL;
    for (size_t i = roster->header + 1; i < roster->sheet.count; i++)
        if (names_author(&roster->sheet.rows[i], submission))
            return &roster->sheet.rows[i];
    return NULL;
}

static bool take_row(const struct round *round, size_t author, struct row_match fit,
                     struct diag *diag)
{
    struct roster *roster = round->roster;
    const struct submission *class = roster->class->items;
    if (fit.second)
        return diag_fail(diag, (struct position){.line = fit.second->line},
                         "two rows fit %s: this one and line %zu",
                         submission_label(&class[author]).text, fit.row->line);
    for (size_t other = 0; other < roster->class->count; other++)
        if (roster->rows[other] == fit.row)
            return diag_fail(diag, (struct position){.line = fit.row->line},
                             "this row fits two authors: %s and %s",
                             submission_label(&class[other]).text,
                             submission_label(&class[author]).text);
    roster->rows[author] = fit.row;
    round->taken[fit.row - roster->sheet.rows] = true;
    return true;
}

static int by_text(const void *a, const void *b)
{
    return strcasecmp(((const struct key *)a)->text, ((const struct key *)b)->text);
}

static void add_keys(struct round *round, size_t author, const char *exact, const char *loose)
{
    if (*exact)
        round->keys[round->key_count++] = (struct key){exact, author, false};
    if (*loose && loose != exact)
        round->keys[round->key_count++] = (struct key){loose, author, true};
}

/* Matches the authors whose keys were added, and forgets those. */
static bool match_round(struct round *round, struct diag *diag)
{
    struct roster *roster = round->roster;
    size_t column = round->own_column;
    qsort(round->keys, round->key_count, sizeof *round->keys, by_text);
    struct row_match *fits = best_fits(round, &column);
    bool ok = column != roster->marks ||
              diag_fail(diag, (struct position){.line = roster->sheet.rows[roster->header].line},
                        "the column for the marks holds the students' ids or names");
    for (size_t i = 0; ok && fits && i < roster->class->count; i++) {
        if (fits[i].row && !fits[i].second && round->by_id)
            fits[i].second = row_by_name_instead(roster, i, fits[i].row, column);
        ok = !fits[i].row || take_row(round, i, fits[i], diag);
    }
    if (roster->keys == NO_COLUMN)
        roster->keys = column;
    round->key_count = 0;
    free(fits);
    return ok;
}

bool roster_match(struct roster *roster, struct diag *diag)
{
    const struct submissions *class = roster->class;
    struct round round = {.roster = roster,
                          .by_id = true,
                          .keys = xcalloc(2 * class->count, sizeof *round.keys),
                          .own_column = find_own_column(roster),
                          .taken = xcalloc(roster->sheet.count, sizeof *round.taken)};
    roster->rows = xcalloc(class->count, sizeof *roster->rows);
    roster->keys = NO_COLUMN;
    /* A spreadsheet drops the zeros that a number starts with. */
    for (size_t i = 0; i < class->count; i++)
        add_keys(&round, i, class->items[i].id,
                 class->items[i].id + strspn(class->items[i].id, "0"));
    bool ok = match_round(&round, diag);
    round.by_id = false;
    round.own_column = NO_COLUMN;
    for (size_t i = 0; i < class->count; i++)
        if (!roster->rows[i])
            add_keys(&round, i, class->items[i].author, name_after_id(class->items[i].author));
    ok = ok && match_round(&round, diag);
    free(round.keys);
    free(round.taken);
    return ok;
}
