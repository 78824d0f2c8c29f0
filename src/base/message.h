/* Standard error: messages, which are always safe to show, and one status line below them. */
#pragma once

#include "base/diag.h"

/* Prints "ninegrid: text". */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Prints "PATH: text". */
void say_about(const char *path, const char *format, ...) PRINTF_LIKE(2);

/* Prints "PATH:LINE:COLUMN: " and then LABEL, which may be empty, and the text. */
void say_diag(const char *path, const char *label, const struct diag *diag);

/* Prints a DIAG that may name its file. */
void say_failure(const struct diag *diag);

/* Prints LINES, which the caller has escaped. */
void say_verbatim(const struct buf *lines);

/* Shows TEXT until the next message or status; "" takes it away. Only for a terminal. */
void say_status(const char *text);
