#include "report/progress.h"

#include "base/clock.h"
#include "base/style.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_MS = 200, EVERY_MS = 100 };

struct progress progress_start(const struct sink *sink)
{
    /* Without a terminal, progress_show returns without even reading the clock. */
    return (struct progress){style_is_terminal(STDERR_FILENO) ? sink : NULL, clock_ms() + FIRST_MS};
}

void progress_show(struct progress *progress, const char *format, ...)
{
    if (!progress->sink || clock_ms() < progress->next_ms)
        return;
    progress->next_ms = clock_ms() + EVERY_MS;
    char line[80];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    sink_printf(progress->sink, MESSAGE_PROGRESS, NULL, "%s", line);
}

void progress_end(const struct sink *sink)
{
    sink_printf(sink, MESSAGE_PROGRESS, NULL, "%s", "");
}
