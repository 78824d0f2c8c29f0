/* Printing messages for the user. File names and other untrusted text are escaped here. */
#pragma once

#include "base/diag.h"
#include "cli/commands.h"

/* A sink that writes to standard error. */
struct console {
    struct sink sink;
    bool quiet;
    bool verbose;
};

struct console console_new(void);

/* Prints "FILE:LINE:COLUMN: cause", or "ninegrid: cause" if DIAG names no file. */
void console_report(const struct diag *diag);

/* Like console_report, and returns EXIT_TROUBLE. */
enum exit_status console_fail(const struct diag *diag);

/* Writes TEXT, which is escaped already, to standard error unless -q was given, and frees it. */
void console_summarise(const struct console *console, struct buf *text);

/* Writes TEXT to standard output as it is, and frees it. A failure is noticed at exit. */
void print_and_free(struct buf *text);
