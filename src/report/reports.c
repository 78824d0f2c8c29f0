#include "report/reports.h"

#include "report/progress.h"

#include <stdlib.h>
#include <unistd.h>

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
    char *signature = signature_of(format, sheet);
    struct output *output = outputs_open(&reports->outputs, path, signature, diag);
    free(signature);
    if (!output)
        return false;
    struct report **last = &reports->first;
    while (*last)
        last = &(*last)->next;
    struct report *report = *last = xmalloc(sizeof *report);
    *report = (struct report){.format = format,
                              .run = reports,
                              .sheet = sheet,
                              .output = output,
                              .on_terminal = isatty(fileno(output->file.stream)),
                              .state = xcalloc(1, format->state_size)};
    return !format->begin || format->begin(report, diag) || output_failed(output, diag);
}

bool reports_row(struct reports *reports, const struct record *record, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if ((!report->sheet || report->sheet == record->sheet) &&
            !report->format->row(report, record, diag))
            return output_failed(report->output, diag);
    return true;
}

bool reports_finish(struct reports *reports, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if (!report->format->end(report, diag))
            return output_failed(report->output, diag);
    return outputs_commit(&reports->outputs, diag);
}

void reports_close(struct reports *reports)
{
    for (struct report *report; (report = reports->first);) {
        reports->first = report->next;
        report->format->release(report->state);
        free(report->state);
        free(report);
    }
    outputs_close(&reports->outputs);
}

bool report_write(struct report *report, struct buf *text, struct diag *diag)
{
    if (report->on_terminal)
        progress_end(report->run->sink);
    const bool ok = outfile_write(&report->output->file, buf_span(text), diag);
    buf_clear(text);
    return ok;
}
