/* Checking a path from the command line before any work starts. */
#pragma once

#include <stdbool.h>

/* Whether something is at PATH, and is not an archive. If not, says so. */
bool argument_is_usable(const char *path);
