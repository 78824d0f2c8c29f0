/*
 * A line that many programs open with, such as the include of a large header, compiled once.
 *
 * It is made in a sandbox that holds that line and nothing of any author's, and is then sealed.
 * Only a program that opens with the very same line is compiled with it, so that the compiler
 * reads what it would have read anyway, in the same order.
 */
#pragma once

#include "base/sink.h"
#include "judge/class/languages.h"
#include "judge/sandbox/launch.h"

struct prepared {
    const struct language *language;
    const struct opening *opening;
    struct shared_file file; /* zeroed until it has been made */
    char *failure;           /* why it could not be, if that was tried */
};

/* If this fails, its programs are compiled as usual. */
void prepared_make(struct prepared *prepared, const struct mounts *mounts);

/* Adds the file that holds the line to PACKAGE. False if a program's own files are in the way. */
bool prepared_add_source(const struct prepared *prepared, struct package *package);

/* Says how it went, as a detail, and frees PREPARED. */
void prepared_close(struct prepared *prepared, const struct sink *sink);
