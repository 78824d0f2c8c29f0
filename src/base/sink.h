/*
 * Where code below cli/ sends what a person should know, but that does not stop the work. The
 * command owns the sink, and decides what is shown and how. A NULL sink drops everything.
 */
#pragma once

#include "base/diag.h"

enum remark {
    REMARK_WARNING,  /* always shown, after "warning: " */
    REMARK_NOTICE,   /* shown unless -q is given: what a summary would say */
    REMARK_DETAIL,   /* shown with -v: a file that was skipped or written */
    REMARK_PROGRESS, /* on a terminal, until the next remark; an empty one takes it away */
};

struct sink {
    void (*take)(const struct sink *sink, enum remark kind, const struct diag *diag);
};

void sink_send(const struct sink *sink, enum remark kind, const struct diag *diag);

/* Sends a remark about FILE, which may be NULL. The text need not be escaped. */
void sink_printf(const struct sink *sink, enum remark kind, const char *file, const char *format,
                 ...) PRINTF_LIKE(4);

#define sink_warn(sink, file, ...) sink_printf(sink, REMARK_WARNING, file, __VA_ARGS__)
#define sink_notice(sink, file, ...) sink_printf(sink, REMARK_NOTICE, file, __VA_ARGS__)
#define sink_detail(sink, file, ...) sink_printf(sink, REMARK_DETAIL, file, __VA_ARGS__)
