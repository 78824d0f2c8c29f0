/*
 * Writing a new zip atomically. It records no dates or owners, so the same files always give the
 * same bytes. Every diag from here names the zip.
 */
#pragma once

#include "base/diag.h"

struct zip_writer;

/* Starts a zip at PATH, where nothing may exist. Folders above it are created at once. */
struct zip_writer *zip_writer_open(const char *path, struct diag *diag);

bool zip_writer_add(struct zip_writer *zip, const char *name, struct span bytes, struct diag *diag);

/* Finishes the zip and puts it in place. */
bool zip_writer_commit(struct zip_writer *zip, struct diag *diag);

/* Frees ZIP, which may be NULL, and removes the file if it was not committed. */
void zip_writer_close(struct zip_writer *zip);
