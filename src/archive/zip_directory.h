/* Checking the list of entries at the end of a zip, which no checksum covers. */
#pragma once

#include <stdint.h>

/*
 * Checks that the zip of SIZE bytes in FD has a complete directory, which agrees with the name in
 * front of each entry. Returns NULL and sets COUNT to the number of entries, or returns the fault.
 */
const char *zip_directory_check(int fd, uint64_t size, uint64_t *count);
