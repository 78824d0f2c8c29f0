/* The second half of an export: the files of each puzzle. */
#pragma once

#include "base/sink.h"
#include "batch/destination.h"
#include "batch/export_layout.h"

struct export_writer {
    struct destination destination;
    const struct export_layout *layout;
    bool subfolders; /* one for each puzzle */
    const struct sink *sink;
};

/* Adds to the destination the cases of SET, which is settled, and all that goes with them. */
bool export_write_set(const struct export_writer *writer, const struct export_set *set,
                      struct diag *diag);

/* Adds the path that case INDEX of SET will have. */
void export_add_path(const struct export_writer *writer, const struct export_set *set, size_t index,
                     struct buf *path);
