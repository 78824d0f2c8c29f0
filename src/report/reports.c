#include "report/reports.h"

#include "base/utf8.h"
#include "report/progress.h"

#include <stdlib.h>
#include <unistd.h>

static bool blame(const struct report *report, struct diag *diag)
{
    diag_prefix(diag, "cannot write the report: ");
    return diag_in(diag, report->name);
}

static bool open_file(struct report *report, const char *path, struct diag *diag)
{
    if (!outfile_open(&report->file, path, diag))
        return blame(report, diag);
    report->on_terminal = isatty(fileno(report->file.stream));
    for (const struct report *other = report->run->first; other != report; other = other->next)
        if (outfile_collides(&other->file, &report->file))
            return diag_fail_in(diag, report->name,
                                "the report goes there too; name another place with -o");
    return true;
}

static char *signature_of(const struct report_format *format, const struct sheet *sheet)
{
    if (format->signature)
        return xstrdup(format->signature);
    struct buf header = {0};
    for (size_t i = 0; i < sheet->count; i++)
        buf_printf(&header, "%s%s", i > 0 ? "," : "", sheet->columns[i].name);
    return header.data;
}

bool reports_add(struct reports *reports, const struct report_format *format, const char *path,
                 const struct sheet *sheet, struct diag *diag)
{
    struct report **last = &reports->first;
    while (*last)
        last = &(*last)->next;
    struct report *report = *last = xmalloc(sizeof *report);
    *report = (struct report){.format = format,
                              .run = reports,
                              .sheet = sheet,
                              .name = path ? path : "standard output",
                              .signature = signature_of(format, sheet),
                              .state = xcalloc(1, format->state_size)};
    return open_file(report, path, diag) &&
           (!format->begin || format->begin(report, diag) || blame(report, diag));
}

bool reports_row(struct reports *reports, const struct record *record, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if ((!report->sheet || report->sheet == record->sheet) &&
            !report->format->row(report, record, diag))
            return blame(report, diag);
    return true;
}

bool reports_finish(struct reports *reports, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if (!report->format->end(report, diag) || !outfile_flush(&report->file, diag))
            return blame(report, diag);
    /* A signal waits for them all. */
    cleanup_lock();
    bool ok = true;
    for (struct report *report = reports->first; ok && report; report = report->next)
        ok = outfile_commit(&report->file, diag) || blame(report, diag);
    cleanup_unlock();
    return ok;
}

void reports_close(struct reports *reports)
{
    for (struct report *report; (report = reports->first);) {
        reports->first = report->next;
        report->format->release(report->state);
        outfile_close(&report->file);
        free(report->signature);
        free(report->state);
        free(report);
    }
}

bool reports_spare(const struct reports *reports, struct listed_file file, const char *what,
                   struct diag *diag)
{
    for (const struct report *report = reports->first; report; report = report->next)
        if (outfile_replaces(&report->file, file))
            return diag_fail_in(diag, report->name,
                                "the report would replace %s; name another file", what);
    return true;
}

bool report_has_header(const char *path, const char *header)
{
    struct buf start = {0};
    file_peek(path, strlen(UTF8_BOM) + strlen(header), &start);
    const bool found = span_contains(buf_span(&start), header);
    buf_free(&start);
    return found;
}

bool report_write(struct report *report, struct buf *text, struct diag *diag)
{
    if (report->on_terminal)
        progress_end(report->run->sink);
    const bool ok = outfile_write(&report->file, buf_span(text), diag);
    buf_clear(text);
    return ok;
}
