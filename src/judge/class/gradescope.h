/* Reading whose work is in each folder of a Gradescope export. */
#pragma once

#include "base/diag.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* Any of the three may be "". Partners each get a call for the same FOLDER. */
struct submitter {
    const char *name;
    const char *sid;
    const char *email;
};

typedef void submitter_visitor(const char *folder, struct submitter submitter, void *context);

/* Calls VISIT for each submitter in BYTES, the contents of GRADESCOPE_METADATA. */
bool gradescope_read(struct span bytes, submitter_visitor *visit, void *context, struct diag *diag);
