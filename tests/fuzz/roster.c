/* Any bytes are refused, or are a roster in which each mark lands in one cell of its own. */
#include "fuzz.h"

#include "judge/class/layouts.h"
#include "judge/roster/roster.h"

static struct submission authors[] = {
    {.author = (char[]){"alpha"}, .id = (char[]){"1001"}, .alias = (char[]){""}},
    {.author = (char[]){"Béta Student"}, .id = (char[]){"12"}, .alias = (char[]){""}},
    {.author = (char[]){"00417-学生"}, .id = (char[]){"00417"}, .alias = (char[]){""}},
    {.author = (char[]){"gamma"}, .id = (char[]){""}, .alias = (char[]){""}},
};

static void check_cells(const struct roster *roster)
{
    for (size_t y = 0; y < roster->sheet.count; y++) {
        const struct spreadsheet_row *row = &roster->sheet.rows[y];
        const bool has_author = roster->authors[y] != NULL;
        assert(!has_author || y > roster->header);
        for (size_t x = 0; x < row->written; x++)
            assert(!row->cells[x].replacement ||
                   (has_author && (x == roster->marks || x == roster->comments)));
    }
}

static void check_roster(struct roster *roster, struct span bytes)
{
    struct buf written = {0};
    spreadsheet_write(&roster->sheet, &written);
    assert(span_equal(buf_span(&written), bytes));
    struct roster_mark marks[COUNT_OF(authors)];
    char comment[] = "WA; \"第3\",\tso";
    for (size_t i = 0; i < COUNT_OF(authors); i++)
        marks[i] = (struct roster_mark){2500 * i, comment};
    roster_fill(roster, marks, NULL);
    check_cells(roster);
    spreadsheet_write(&roster->sheet, &written);
    assert(roster_maximum(roster) < UINT32_MAX);
    buf_free(&written);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static const char *const columns[] = {"Grade", "Lottery", "Quiz"};

    const struct submissions class = {
        authors, COUNT_OF(authors), size % 2 ? &layouts[LAYOUT_MOODLE] : NULL, {0}};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct roster roster;
        struct diag diag;
        if (roster_read(&roster, (struct span){data, size},
                        (struct roster_options){"roster", .column = columns[i]}, &class, &diag))
            check_roster(&roster, (struct span){data, size});
        else
            assert(diag.text[0] != '\0');
        roster_free(&roster);
    }
    return 0;
}
