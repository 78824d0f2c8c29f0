/* Reading the entries of an archive into a memory tree. */
#pragma once

#include "files/archive.h"
#include "files/archive/memory_tree.h"
#include "files/archive/source.h"

/* Any doubt about any part fails it all. */
bool unpack(struct archive_source *source, struct allowance *allowance, struct memory_tree *memory,
            struct diag *diag);
