#include "base/diag.h"

#include <errno.h>
#include <stdio.h>

void diag_set(struct diag *diag, struct position at, const char *format, ...)
{
    /* Running out of memory must not be reported as the fault of a case or a student. */
    diag->error = strstr(format, "%m") ? errno : 0;
    if (diag->error == ENOMEM)
        out_of_memory();
    va_list args;
    va_start(args, format);
    diag->at = at;
    vsnprintf(diag->text, sizeof diag->text, format, args);
    va_end(args);
    diag->file[0] = '\0';
}

void diag_set_file(struct diag *diag, const char *file)
{
    if (!diag->file[0])
        snprintf(diag->file, sizeof diag->file, "%s", file);
}

void diag_prefix(struct diag *diag, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    buf_add_string(&text, diag->text);
    snprintf(diag->text, sizeof diag->text, "%s", buf_string(&text));
    buf_free(&text);
}

void diag_add_line(const struct diag *diag, struct buf *out)
{
    if (!diag->file[0]) {
        diag_describe(diag, out);
        return;
    }
    buf_add_string(out, diag->file);
    if (diag->at.line > 0)
        buf_printf(out, ":%zu", diag->at.line);
    if (diag->at.column > 0)
        buf_printf(out, ":%zu", diag->at.column);
    buf_printf(out, ": %s", diag->text);
}

void diag_describe(const struct diag *diag, struct buf *out)
{
    if (diag->at.column > 0)
        buf_printf(out, "line %zu, column %zu: ", diag->at.line, diag->at.column);
    else if (diag->at.line > 0)
        buf_printf(out, "line %zu: ", diag->at.line);
    buf_add_string(out, diag->text);
}

void sink_send(const struct sink *sink, enum message_kind kind, const struct diag *diag)
{
    if (sink)
        sink->take(sink, kind, diag);
}

void sink_printf(const struct sink *sink, enum message_kind kind, const char *file,
                 const char *format, ...)
{
    struct diag diag;
    va_list args;
    va_start(args, format);
    vsnprintf(diag.text, sizeof diag.text, format, args);
    va_end(args);
    diag.at = NOWHERE;
    snprintf(diag.file, sizeof diag.file, "%s", file ? file : "");
    sink_send(sink, kind, &diag);
}
