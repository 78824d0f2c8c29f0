/* Telling an author's programs from their helpers, tests and build products. */
#pragma once

#include "judge/class/submission.h"

/* Settles the role of each file, which starts as FILE_PROGRAM if it has a language. */
void roles_assign(struct submission *submission);

/* Marks FILE as skipped, with ROLE and a reason, and frees its bytes. */
void file_skip(struct submitted_file *file, enum file_role role, const char *format, ...)
    PRINTF_LIKE(3);

/* Whether FILE has an entry point. */
bool file_has_entry(const struct submitted_file *file);
