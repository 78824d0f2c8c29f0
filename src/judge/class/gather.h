/* Reading what is one author's into their submission, within limits that are theirs alone. */
#pragma once

#include "files/archive.h"
#include "judge/class/downloads.h"
#include "judge/class/submission.h"

/* Adds the files in and below the COUNT CLAIMS to SUBMISSION, and finds its programs. */
void gather(struct submission *submission, const struct claim claims[], size_t count,
            const struct languages *languages);

/* Frees all that SUBMISSION holds. */
void submission_free(struct submission *submission);

/* For an allowance, whose context is the languages: whether a class has a use for this file. */
bool gather_wants(const char *path, struct span head, const void *languages);
