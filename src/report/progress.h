/* A progress line on the terminal, which appears only if a run takes long enough. */
#pragma once

#include "base/diag.h"

struct progress {
    const struct sink *sink; /* NULL if there is no terminal to show it on */
    uint64_t next_ms;        /* when to draw it next */
};

struct progress progress_start(const struct sink *sink);

/* Shows the text, unless it is too soon after the last. It must be short and need no escaping. */
void progress_show(struct progress *progress, const char *format, ...) PRINTF_LIKE(2);

/* Clears the progress line, if SINK shows one. */
void progress_end(const struct sink *sink);
