/* Any bytes are refused, or are a roster in which each mark lands in one cell of its own. */
#include "fuzz.h"

#include "judge/class/layouts.h"
#include "judge/roster/roster.h"

static struct submission authors[] = {
    {.author = (char[]){"alpha"}, .id = (char[]){"1001"}},
    {.author = (char[]){"Béta Student"}, .id = (char[]){"12"}},
    {.author = (char[]){"00417-学生"}, .id = (char[]){"00417"}},
    {.author = (char[]){"gamma"}, .id = (char[]){""}},
};

static void check_cells(const struct roster *roster)
{
    for (size_t y = 0; y < roster->sheet.count; y++) {
        const struct spreadsheet_row *row = &roster->sheet.rows[y];
        size_t owners = 0;
        for (size_t i = 0; i < COUNT_OF(authors); i++)
            owners += roster->rows[i] == row;
        assert(owners == 0 || (owners == 1 && y > roster->header));
        for (size_t x = 0; x < row->written; x++)
            assert(!row->cells[x].replacement ||
                   (owners == 1 && (x == roster->marks || x == roster->comments)));
    }
}

static void check_roster(struct roster *roster, struct span bytes)
{
    struct buf written = {0};
    spreadsheet_write(&roster->sheet, &written);
    assert(span_equal(buf_span(&written), bytes));
    for (size_t i = 0; i < COUNT_OF(authors); i++)
        roster_fill(roster, &authors[i], 2500 * i, "WA; \"第3\",\tso");
    check_cells(roster);
    spreadsheet_write(&roster->sheet, &written);
    roster_check_points(roster, 10000, "roster", NULL);
    assert(roster_name_leftovers(roster, "roster", NULL) <= COUNT_OF(authors));
    buf_free(&written);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static const char *const columns[] = {"Grade", "Lottery", "Quiz"};
    static const struct class_layout moodle = {.id_header = "Identifier", .word_before_id = true};
    const struct submissions class = {authors, COUNT_OF(authors), size % 2 ? &moodle : NULL, {0}};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct roster roster;
        struct diag diag;
        if (roster_read(&roster, (struct span){data, size}, columns[i], &class, &diag))
            check_roster(&roster, (struct span){data, size});
        else
            assert(diag.text[0] != '\0');
        roster_free(&roster);
    }
    return 0;
}
