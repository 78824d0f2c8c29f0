/* The system calls that a confined program may not make. */
#pragma once

#include <stdbool.h>

/* Makes them fail with ENOSYS, in this process and all that it starts. Sets errno on failure. */
bool filter_install(void);
