#include "base/message.h"

#include "base/utf8.h"

#include <stdatomic.h>
#include <stdio.h>

static atomic_bool status_showing;

void say_status(const char *text)
{
    if (atomic_exchange(&status_showing, *text != '\0') || *text)
        fprintf(stderr, "\r%s\033[K", text);
}

void say_verbatim(const struct buf *lines)
{
    say_status("");
    fputs(buf_string(lines), stderr);
}

/* Prints LINE, and frees it. */
static void say_line(struct buf *line)
{
    struct buf safe = {0};
    utf8_add_escaped(&safe, buf_span(line), NEWLINES_ESCAPED);
    buf_add_char(&safe, '\n');
    say_verbatim(&safe);
    buf_free(&safe);
    buf_free(line);
}

__attribute__((format(printf, 2, 0))) static void say_from(const char *source, const char *format,
                                                           va_list args)
{
    struct buf line = {0};
    buf_printf(&line, "%s: ", source);
    buf_vprintf(&line, format, args);
    say_line(&line);
}

void say(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say_from("ninegrid", format, args);
    va_end(args);
}

void say_about(const char *path, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say_from(path, format, args);
    va_end(args);
}

void say_diag(const char *path, const char *label, const struct diag *diag)
{
    struct buf line = {0};
    buf_add_string(&line, path);
    if (diag->at.line > 0)
        buf_printf(&line, ":%zu", diag->at.line);
    if (diag->at.column > 0)
        buf_printf(&line, ":%zu", diag->at.column);
    buf_printf(&line, ": %s%s", label, diag->text);
    say_line(&line);
}

void say_failure(const struct diag *diag)
{
    say_diag(diag->file[0] ? diag->file : "ninegrid", "", diag);
}
