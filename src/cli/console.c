#include "cli/console.h"

#include "base/message.h"
#include "base/style.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static void take(const struct sink *sink, enum remark kind, const struct diag *diag)
{
    const struct console *console = (const struct console *)sink;
    const char *source = diag->file[0] ? diag->file : PACKAGE_NAME;
    if (kind == REMARK_WARNING)
        say_diag(source, "warning: ", diag);
    else if (kind == REMARK_PROGRESS && !console->quiet && style_is_terminal(STDERR_FILENO))
        say_status(diag->text);
    else if ((kind == REMARK_NOTICE && !console->quiet) ||
             (kind == REMARK_DETAIL && console->verbose))
        say_diag(source, "", diag);
}

struct console console_new(void)
{
    return (struct console){.sink.take = take};
}

/* As `head` does when it has its lines. That is no news to whoever asked for it. */
static bool reader_has_left(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) == 1;
}

void console_report(const struct diag *diag)
{
    if (diag->error != EPIPE || !reader_has_left())
        say_failure(diag);
}

enum exit_status console_fail(const struct diag *diag)
{
    console_report(diag);
    return EXIT_TROUBLE;
}

void console_summarise(const struct console *console, struct buf *text)
{
    if (!console->quiet)
        say_verbatim(text);
    buf_free(text);
}

void print_and_free(struct buf *text)
{
    fwrite(buf_string(text), 1, text->len, stdout);
    buf_free(text);
}
