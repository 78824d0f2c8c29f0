#include "cli/console.h"

#include "base/style.h"
#include "text/utf8.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* Shows TEXT as the progress line, until the next message. An empty TEXT clears the line. */
static void show_progress(const char *text)
{
    static atomic_bool showing;
    if (atomic_exchange(&showing, *text != '\0') || *text)
        fprintf(stderr, "\r%s\033[K", text);
}

static void show_lines(const struct buf *lines)
{
    show_progress("");
    fputs(buf_string(lines), stderr);
}

static void show_diag(const char *label, const struct diag *diag)
{
    struct buf line = {0};
    buf_add_string(&line, diag->file[0] ? diag->file : PACKAGE_NAME);
    if (diag->at.line > 0)
        buf_printf(&line, ":%zu", diag->at.line);
    if (diag->at.column > 0)
        buf_printf(&line, ":%zu", diag->at.column);
    buf_printf(&line, ": %s%s", label, diag->text);
    struct buf safe = {0};
    utf8_add_escaped(&safe, buf_span(&line), NEWLINES_ESCAPED);
    buf_add_char(&safe, '\n');
    show_lines(&safe);
    buf_free(&safe);
    buf_free(&line);
}

static void show_message(const struct sink *sink, enum message_kind kind, const struct diag *diag)
{
    const struct console *console = (const struct console *)sink;
    if (kind == MESSAGE_WARNING)
        show_diag("warning: ", diag);
    else if (kind == MESSAGE_PROGRESS && !console->quiet && style_is_terminal(STDERR_FILENO))
        show_progress(diag->text);
    else if ((kind == MESSAGE_NOTICE && !console->quiet) ||
             (kind == MESSAGE_DETAIL && console->verbose))
        show_diag("", diag);
}

struct console console_new(void)
{
    return (struct console){.sink.take = show_message};
}

/* Whether the reader has closed standard output, as `head` does. That needs no message. */
static bool output_is_closed(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) == 1;
}

void console_report(const struct diag *diag)
{
    if (diag->error != EPIPE || !output_is_closed())
        show_diag("", diag);
}

enum exit_status console_fail(const struct diag *diag)
{
    console_report(diag);
    return EXIT_TROUBLE;
}

void console_summarise(const struct console *console, struct buf *text)
{
    if (!console->quiet)
        show_lines(text);
    buf_free(text);
}

void print_and_free(struct buf *text)
{
    fwrite(buf_string(text), 1, text->len, stdout);
    buf_free(text);
}
