/* A folder with a page for each author. */
#include "report/html/author_page.h"
#include "report/html/page.h"
#include "report/html/page_name.h"

struct feedback {
    struct strings names;
    struct buf page;
};

static bool write_page(struct report *report, const struct record *record, struct diag *diag)
{
    struct feedback *feedback = report->state;
    const struct author_record *author = record->author;
    if (!author)
        return true;
    buf_clear(&feedback->page);
    author_page_write(&feedback->page, author);
    return outfolder_add(report->folder, page_name_take(&feedback->names, author->name, author->id),
                         buf_span(&feedback->page), diag);
}

static void release(void *state)
{
    struct feedback *feedback = state;
    strings_free(&feedback->names);
    buf_free(&feedback->page);
}

const struct report_format feedback_format = {
    .state_size = sizeof(struct feedback),
    .row = write_page,
    .release = release,
    .signature = PAGE_SIGNATURE,
};
