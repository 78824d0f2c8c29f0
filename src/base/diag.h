/*
 * The one error convention. A function that can fail takes a `struct diag *` last, fills it, and
 * returns false or NULL. It prints nothing: the diag goes up to the command, which shows it as
 *
 *     tests/ninegrid.yaml:2:1: unknown key 'wieght'
 *
 * A reader of bytes knows the position and the cause, and whoever opened the file adds its name.
 * A message that does not stop the work goes to a sink instead (see below).
 */
#pragma once

#include "base/buf.h"

#include <limits.h>

/* Both count from 1, columns in characters. 0 means that there is none. */
struct position {
    size_t line;
    size_t column;
};

#define NOWHERE ((struct position){0, 0})

struct diag {
    struct position at;
    char text[1024];
    int error;           /* the errno that TEXT gives, or 0 */
    char file[PATH_MAX]; /* "" if it is about no file, or the caller knows which */
};

/* Fills DIAG, with no file. */
void diag_set(struct diag *diag, struct position at, const char *format, ...) PRINTF_LIKE(3);

/* Fills DIAG and is false, so that a reader can `return diag_fail(...)`. */
#define diag_fail(...) (diag_set(__VA_ARGS__), false)

/* Likewise, with the system's reason for errno. */
#define diag_fail_errno(diag) diag_fail(diag, NOWHERE, "%m")

/* Names the FILE that DIAG is about, unless it has one. */
void diag_set_file(struct diag *diag, const char *file);

/* The same, and false: `return read(bytes, diag) || diag_in(diag, path)`. */
#define diag_in(diag, file) (diag_set_file(diag, file), false)

/* Fills DIAG with a fault of a whole FILE, and is false. The format may have %m. */
#define diag_fail_in(diag, file, ...) (diag_set(diag, NOWHERE, __VA_ARGS__), diag_in(diag, file))

/* Puts words, such as "cannot write the report: ", before the cause in DIAG. */
void diag_prefix(struct diag *diag, const char *format, ...) PRINTF_LIKE(2);

/* Adds "FILE:LINE:COLUMN: text", without the parts that DIAG lacks. */
void diag_add_line(const struct diag *diag, struct buf *out);

/* Adds "line L, column C: text". */
void diag_describe(const struct diag *diag, struct buf *out);

/*
 * A sink receives the warnings and notices of the code below cli/. The
 * command owns the sink, and decides what is shown and how. A NULL sink drops everything.
 */

enum message_kind {
    MESSAGE_WARNING,  /* always shown, after "warning: " */
    MESSAGE_NOTICE,   /* shown unless -q is given: what a summary would say */
    MESSAGE_DETAIL,   /* shown with -v: a file that was skipped or written */
    MESSAGE_PROGRESS, /* on a terminal, until the next message; an empty one takes it away */
};

struct sink {
    void (*take)(const struct sink *sink, enum message_kind kind, const struct diag *diag);
};

void sink_send(const struct sink *sink, enum message_kind kind, const struct diag *diag);

/* Sends a message about FILE, which may be NULL. The text need not be escaped. */
void sink_printf(const struct sink *sink, enum message_kind kind, const char *file,
                 const char *format, ...) PRINTF_LIKE(4);

#define sink_warn(sink, file, ...) sink_printf(sink, MESSAGE_WARNING, file, __VA_ARGS__)
#define sink_notice(sink, file, ...) sink_printf(sink, MESSAGE_NOTICE, file, __VA_ARGS__)
#define sink_detail(sink, file, ...) sink_printf(sink, MESSAGE_DETAIL, file, __VA_ARGS__)
