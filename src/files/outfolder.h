/*
 * Writing a folder or a zip whole or not at all. The files gather under a hidden name, which is
 * removed on any failure or signal. Every diag from here names the folder.
 */
#pragma once

#include "base/diag.h"

struct outfolder;

/*
 * Starts a folder at PATH, which must be new or empty. With a SIGNATURE it may have files already,
 * and those that have that text near their start, as ours do, may be replaced.
 */
struct outfolder *outfolder_open(const char *path, const char *signature, struct diag *diag);

/* Starts a zip at PATH, which must be new. The same files give the same bytes. */
struct outfolder *outfolder_open_zip(const char *path, struct diag *diag);

/* Adds a file. NAME is new, and may have folders in it: "data/secret/01.in". */
bool outfolder_add(struct outfolder *out, const char *name, struct span bytes, struct diag *diag);

/* Puts it all in place. */
bool outfolder_commit(struct outfolder *out, const struct sink *sink, struct diag *diag);

/* Frees OUT, which may be NULL. What was not committed is removed. */
void outfolder_close(struct outfolder *out);
