#include "report/progress.h"

#include "base/clock.h"
#include "base/message.h"
#include "base/style.h"

#include <unistd.h>

enum { FIRST_MS = 200, EVERY_MS = 100 };

struct progress progress_start(bool quiet, const struct csv *report)
{
    return (struct progress){
        .enabled =
            !quiet && style_is_terminal(STDERR_FILENO) && !isatty(fileno(report->file.stream)),
        .next_ms = clock_ms() + FIRST_MS,
    };
}

void progress_show(struct progress *progress, const char *format, ...)
{
    if (!progress->enabled || clock_ms() < progress->next_ms)
        return;
    progress->next_ms = clock_ms() + EVERY_MS;
    char line[80];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    say_status(line);
}

void progress_end(void)
{
    say_status("");
}
