#include "judge/sandbox/memory_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

int memory_file(struct span bytes)
{
    const int fd = memfd_create("ninegrid", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0 || bytes.len == 0 || pwrite(fd, bytes.data, bytes.len, 0) == (ssize_t)bytes.len)
        return fd;
    close(fd);
    errno = ENOMEM;
    return -1;
}

bool memory_file_seal(int fd)
{
    return fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0;
}
