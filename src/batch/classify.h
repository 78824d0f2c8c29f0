/* What a file or a folder is taken for, by its name and its place, before it is read. */
#pragma once

#include "batch/find.h"
#include "batch/folder.h"
#include "files/walker.h"

/* For a kind that may be skipped, sets the REASON. */
enum find_kind classify_file(const struct folder *folder, const struct step *step,
                             const char **reason);

/* Why the folder that was just entered is not to be searched, or NULL. */
const char *classify_folder(const struct level *level);

/* Whether a file in an archive may be a case, an answer or a table. Suits an allowance. */
bool classify_is_wanted(const char *path, struct span head, const void *unused);
