/* The place that an export writes. */
#pragma once

#include "batch/settings.h"
#include "files/outfolder.h"

struct destination {
    const char *path;
    bool zipped;
    struct outfolder *out;
    struct settings *above; /* what applies there; for a zip, which is to go elsewhere, nothing */
};

/* Starts a folder or a zip at PATH, outside the COUNT SOURCES. Close DESTINATION either way. */
bool destination_open(struct destination *destination, const char *path, char *const sources[],
                      size_t count, struct diag *diag);

void destination_close(struct destination *destination);

/* The one of the COUNT SOURCES that is a folder at or above PATH, or NULL. PATH need not exist. */
const char *source_around(const char *path, char *const sources[], size_t count);
