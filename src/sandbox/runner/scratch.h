/* The folder that programs run in, which is the runner's working folder. Failures are fatal. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

struct scratch {
    int fd;
    struct stat fresh;
};

/* Covers SCRATCH_PATH with a folder in memory of bounded size, and enters that. */
void scratch_mount(void);

struct scratch scratch_open(void);

/* Whether nothing has been made, removed or changed in it since it was opened. */
bool scratch_is_untouched(const struct scratch *scratch);
