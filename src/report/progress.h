/* A line of progress on a terminal, once a run has turned out to be long. */
#pragma once

#include "report/csv.h"

struct progress {
    bool enabled;
    uint64_t next_ms; /* when to draw it next */
};

/* It is off if QUIET, or if the rows of REPORT are themselves scrolling past. */
struct progress progress_start(bool quiet, const struct csv *report);

/* Shows the text, which must be short and safe, unless it is too soon. */
void progress_show(struct progress *progress, const char *format, ...) PRINTF_LIKE(2);

/* Takes the line away. */
void progress_end(void);
