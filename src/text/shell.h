/* Writing commands that the user can paste into a shell. */
#pragma once

#include "base/buf.h"

/* Adds a space and WORD, quoted if necessary. */
void shell_add_word(struct buf *out, const char *word);

/* Like shell_add_word, but a PATH that starts with a dash gets ./ so that it is not an option. */
void shell_add_path(struct buf *out, const char *path);
