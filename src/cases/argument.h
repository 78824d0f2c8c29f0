/* A path from the command line, which can be on the disk or inside an archive. */
#pragma once

#include "archive/read.h"

struct argument {
    struct listed_file file;
    bool is_folder;       /* an archive itself counts as a folder */
    struct tree *archive; /* NULL if it is on the disk */
};

/* Whether PATH is an archive, or a path into one such as `tests.zip/data`. */
bool argument_is_archive(const char *path);

/* Opens the archive that PATH names, if there is one. Close ARGUMENT even after a failure. */
bool argument_open(struct argument *argument, const char *path, struct archive_limits *limits,
                   struct diag *diag);

void argument_close(struct argument *argument);
