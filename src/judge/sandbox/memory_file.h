/* Files that have no name and are on no disk, so that nothing is left of them after a crash. */
#pragma once

#include "base/span.h"

/* A new one that holds BYTES, open at its start; -1 on failure, with errno set. */
int memory_file(struct span bytes);

/* Makes the bytes final. After this no process can change them, however it opens the file. */
bool memory_file_seal(int fd);
