/* A line of progress on a terminal, once a run has turned out to be long. */
#pragma once

#include "base/diag.h"

struct progress {
    const struct sink *sink; /* NULL if there is no terminal to show it on */
    uint64_t next_ms;        /* when to draw it next */
};

struct progress progress_start(const struct sink *sink);

/* Shows the text, which must be short and safe, unless it is too soon. */
void progress_show(struct progress *progress, const char *format, ...) PRINTF_LIKE(2);

/* Takes away any line of progress that SINK shows. */
void progress_end(const struct sink *sink);
