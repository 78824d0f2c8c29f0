/* Changing one setting in a YAML file, and keeping its other keys, comments and encoding. */
#pragma once

#include "base/diag.h"

/* Gives the top-level KEY the text VALUE in the file BYTES, which may be empty. */
bool yaml_set_key(struct buf *bytes, const char *key, const char *value, struct diag *diag);
