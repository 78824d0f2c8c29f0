/* The few system calls that namespaces leave open, and that no contest program needs. */
#pragma once

#include <stdbool.h>

/* Makes them fail with ENOSYS, in this process and all that it starts. Sets errno on failure. */
bool filter_install(void);
