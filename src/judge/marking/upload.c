#include "judge/marking/upload.h"

#include "files/file.h"
#include "judge/marking/sheets.h"

enum { ROSTER_MAX_MIB = 64 };

bool upload_prepare(struct upload *upload, const struct submissions *class,
                    const struct gradebook *book, struct diag *diag)
{
    const char *column = upload->column ? upload->column : "Grade";
    struct buf bytes = {0};
    const bool ok = file_read(upload->roster_path, ROSTER_MAX_MIB, &bytes, diag) &&
                    roster_read(&upload->roster, buf_span(&bytes), column, class, diag);
    buf_free(&bytes);
    if (ok)
        roster_check_points(&upload->roster, book->points, upload->roster_path, book->sink);
    return ok || diag_in(diag, upload->roster_path);
}

bool upload_write(struct upload *upload, const struct gradebook *book, struct diag *diag)
{
    struct buf text = {0};
    for (const struct standing *next = book->standings;
         next != END_OF(book->standings, book->count); next++) {
        standing_comment(next, book, &text);
        roster_fill(&upload->roster, next->submission, next->score, buf_string(&text));
        buf_clear(&text);
    }
    upload->without_row = roster_name_leftovers(&upload->roster, upload->roster_path, book->sink);
    spreadsheet_write(&upload->roster.sheet, &text);
    const bool ok = outfile_write(&upload->output->file, buf_span(&text), diag);
    buf_free(&text);
    return ok || output_failed(upload->output, diag);
}
