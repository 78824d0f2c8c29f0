/* Naming an answer file that is yet to be written. */
#pragma once

#include "batch/folder.h"

/* Adds the path that the answer of the case NAME should have; nothing if no name would pair. */
void proposal_add_path(const struct folder *folder, struct span name, struct buf *out);
