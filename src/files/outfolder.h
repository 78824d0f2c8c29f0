/*
 * Writing many files into a folder, either all of them or none. They are gathered in a hidden
 * staging folder, which is removed after any failure or signal. Every diag from here names a file.
 */
#pragma once

#include "base/diag.h"

struct outfolder;

/* Starts to write into the folder PATH, which may exist. Folders above it are created at once. */
struct outfolder *outfolder_open(const char *path, struct diag *diag);

/*
 * Adds a file that was not added before. NAME may include folders, as in "data/secret/01.in".
 * Any thread may call this.
 */
bool outfolder_add(struct outfolder *out, const char *name, struct span bytes, struct diag *diag);

/* Moves the files into place. If one of the names is taken, it fails and adds nothing. */
bool outfolder_commit(struct outfolder *out, struct diag *diag);

/* Moves the files into place as reports, which can replace older files (see output.h). */
bool outfolder_commit_reports(struct outfolder *out, const struct sink *sink, struct diag *diag);

/* Frees OUT, which may be NULL, and removes any files that were not committed. */
void outfolder_close(struct outfolder *out);
