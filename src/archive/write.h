/* Writing a zip. It has no dates or owners, so the same files give the same bytes. */
#pragma once

#include "files/output.h"

struct zip_writer {
    struct archive *archive;
    struct outfile *file;
    int error; /* of the write that failed, or 0 */
};

/* Starts a zip in FILE. ZIP must not move; close it either way, and before FILE. */
bool zip_writer_open(struct zip_writer *zip, struct outfile *file, struct diag *diag);

bool zip_writer_add(struct zip_writer *zip, const char *name, struct span bytes, struct diag *diag);

/* Writes the list of files that ends it. */
bool zip_writer_finish(struct zip_writer *zip, struct diag *diag);

/* ZIP may also be zeroed. */
void zip_writer_close(struct zip_writer *zip);
