/* The file to upload to a course system: its own roster, with the marks of a gradebook in it. */
#pragma once

#include "files/outputs.h"
#include "judge/class/roster.h"
#include "judge/marking/gradebook.h"

/* Start with the first three, and the rest zeroed. */
struct upload {
    const char *roster_path;
    const char *column; /* NULL for the usual one */
    struct output *output;

    struct roster roster;
    size_t without_row; /* the authors who have no row */
};

/* Reads the roster and matches CLASS to it, so that a fault shows before any program is run. */
bool upload_prepare(struct upload *upload, const struct submissions *class,
                    const struct gradebook *book, struct diag *diag);

/* Writes it with the marks of BOOK, and names what did not match. */
bool upload_write(struct upload *upload, const struct gradebook *book, struct diag *diag);
