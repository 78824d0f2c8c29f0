/* Diagnostics: what is wrong with a file, and where. The caller knows which file. */
#pragma once

#include "base/buf.h"

/* Both count from 1, columns in characters. 0 means that there is none. */
struct position {
    size_t line;
    size_t column;
};

#define NOWHERE ((struct position){0, 0})

struct diag {
    struct position at;
    char text[512];
};

/* Fills DIAG. */
void diag_set(struct diag *diag, struct position at, const char *format, ...) PRINTF_LIKE(3);

/* Fills DIAG and is false, so that a reader can `return diag_fail(...)`. */
#define diag_fail(...) (diag_set(__VA_ARGS__), false)

/* Likewise, with the system's reason for errno. */
#define diag_fail_errno(diag) diag_fail(diag, NOWHERE, "%m")

/* Adds "line L, column C: text". */
void diag_describe(const struct diag *diag, struct buf *out);

/* The position of byte OFFSET in UTF-8 TEXT. */
struct position position_in(struct span text, size_t offset);
