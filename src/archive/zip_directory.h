/* Checking the list of entries at the end of a zip, which no checksum covers. */
#pragma once

#include "archive/source.h"

/*
 * Whether the zip's directory is all there, and agrees with the name in front of each entry.
 * If so, COUNT is the number of entries; if not, FAULT says what is wrong.
 */
bool zip_directory_check(struct archive_source *source, uint64_t *count, const char **fault);
