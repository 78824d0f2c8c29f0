/* A path from the command line, and the tree that it is in. */
#pragma once

#include "archive/read.h"

struct argument {
    struct listed_file file;
    bool is_folder;       /* as the top of an archive is */
    struct tree *archive; /* NULL if it is on the disk */
};

/* Whether PATH is an archive, or a path into one such as `tests.zip/data`. */
bool argument_is_archive(const char *path);

/* Opens the archive that PATH names, if any. DIAG names the file. Close ARGUMENT either way. */
bool argument_open(struct argument *argument, const char *path, struct archive_limits *allowance,
                   struct diag *diag);

void argument_close(struct argument *argument);
