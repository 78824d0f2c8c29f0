#include "base/sink.h"

#include <stdio.h>

void sink_send(const struct sink *sink, enum remark kind, const struct diag *diag)
{
    if (sink)
        sink->take(sink, kind, diag);
}

void sink_printf(const struct sink *sink, enum remark kind, const char *file, const char *format,
                 ...)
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
