/* The names in an archive, made into UTF-8 paths that stay inside it. */
#pragma once

#include "base/buf.h"

/* Adds NAME as UTF-8. If it is FROM_WINDOWS, each backslash becomes a slash. */
void entry_name_decode(struct span name, bool from_windows, struct buf *out);

/* The same, less any leading or doubled slash, `.` and `..`. The top folder gives nothing. */
void entry_name_add_path(struct span name, bool from_windows, struct buf *out);
