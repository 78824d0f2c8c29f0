#include "report/reports.h"

#include "base/style.h"
#include "files/path.h"
#include "report/progress.h"

#include <stdlib.h>
#include <unistd.h>

static void join_lines(struct span lines, struct buf *out)
{
    for (struct span line; span_split(&lines, '\n', &line);) {
        buf_add(out, line);
        if (lines.len > 0)
            buf_add_char(out, ' ');
    }
}

struct span field_format(const struct field *field, struct buf *scratch)
{
    if (field->type == FIELD_TEXT)
        return field->text;
    buf_clear(scratch);
    if (field->type == FIELD_LINES) {
        join_lines(field->text, scratch);
    } else if (field->type == FIELD_NUMBER && field->places == 0) {
        buf_add_number(scratch, field->number);
    } else if (field->type == FIELD_NUMBER) {
        uint64_t scale = 1;
        for (int i = 0; i < field->places; i++)
            scale *= 10;
        style_add_decimal(scratch, field->number, scale, field->places);
    }
    return buf_span(scratch);
}

/* Adds the name of the report to DIAG. The messages about a folder already have it. */
static bool failed(const struct report *report, struct diag *diag)
{
    return report->output && output_failed(report->output, diag);
}

static bool start(struct reports *reports, struct report plan, struct diag *diag)
{
    struct report **last = &reports->first;
    while (*last)
        last = &(*last)->next;
    struct report *report = *last = xmalloc(sizeof *report);
    *report = plan;
    report->run = reports;
    report->state = xcalloc(1, plan.format->state_size);
    return !plan.format->begin || plan.format->begin(report, diag) || failed(report, diag);
}

bool reports_add(struct reports *reports, const struct report_format *format, const char *path,
                 const struct sheet *sheet, struct diag *diag)
{
    struct output *output = outputs_open(&reports->outputs, path, diag);
    if (!output)
        return false;
    const bool on_terminal = isatty(fileno(output->file.stream));
    return start(
        reports,
        (struct report){format, .sheet = sheet, .output = output, .on_terminal = on_terminal},
        diag);
}

/* Such a page could have the name of a student's page, and be handed to that student. */
static bool is_a_page_in(const struct output *output, const char *folder)
{
    if (!output->file.target || !span_ends_with_nocase(span_of(output->file.target), ".html"))
        return false;
    char *above = path_folder(output->file.target);
    const bool found = tree_same_file(&disk, path_or_dot(above), folder);
    free(above);
    return found;
}

/* Whether OUTPUT would replace FOLDER, which may not exist yet, or a folder above it. */
static bool is_in_the_way(const struct output *output, const char *folder)
{
    const char *target = output->file.target;
    if (!target)
        return false;
    char *trimmed = xstrndup(folder, span_trim_end(span_of(folder), "/").len);
    char *above_target = path_folder(target);
    char *above_folder = path_folder(trimmed);
    const bool found =
        path_is_folder(target) ||
        (strcmp(path_name(target), path_name(trimmed)) == 0 &&
         tree_same_file(&disk, path_or_dot(above_target), path_or_dot(above_folder)));
    free(above_folder);
    free(above_target);
    free(trimmed);
    return found;
}

bool reports_add_folder(struct reports *reports, const struct report_format *format,
                        const char *path, struct diag *diag)
{
    for (const struct output *output = reports->outputs.first; output; output = output->next)
        if (is_a_page_in(output, path))
            return diag_fail_in(diag, output->name,
                                "it would be among the pages in %s; name another place", path);
    struct outfolder *folder = outfolder_open(path, diag);
    bool ok = folder && start(reports, (struct report){format, .folder = folder}, diag);
    for (const struct output *output = reports->outputs.first; ok && output; output = output->next)
        ok = !is_in_the_way(output, path) ||
             diag_fail_in(diag, output->name,
                          "it cannot be both a report and a folder of pages; name another place");
    return ok;
}

bool reports_show_a_table(const struct reports *reports)
{
    return reports->first && reports->first->format == &terminal_format;
}

static bool takes_record(const struct report *report, const struct record *record)
{
    if (!report->format->row)
        return false;
    return !report->sheet || report->sheet == record->sheet;
}

bool reports_row(struct reports *reports, const struct record *record, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if (takes_record(report, record) && !report->format->row(report, record, diag))
            return failed(report, diag);
    return true;
}

static bool complete(struct report *report, struct diag *diag)
{
    if (report->format->end && !report->format->end(report, diag))
        return false;
    return !report->output || outfile_flush(&report->output->file, diag);
}

bool reports_finish(struct reports *reports, struct diag *diag)
{
    for (struct report *report = reports->first; report; report = report->next)
        if (!complete(report, diag))
            return failed(report, diag);
    /* Folders go first, as they are likelier to fail. The lock delays a signal until the end. */
    cleanup_lock();
    bool ok = true;
    for (struct report *report = reports->first; ok && report; report = report->next)
        ok = !report->folder || outfolder_commit_reports(report->folder, reports->sink, diag);
    ok = ok && outputs_commit(&reports->outputs, reports->sink, diag);
    cleanup_unlock();
    return ok;
}

void reports_close(struct reports *reports)
{
    for (struct report *report; (report = reports->first);) {
        reports->first = report->next;
        if (report->format->release)
            report->format->release(report->state);
        outfolder_close(report->folder);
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
