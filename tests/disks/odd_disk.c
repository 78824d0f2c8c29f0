/*
 * A library to preload, that makes the disk behave as some do:
 *
 *     LONGEST_READ=N   no read gives more than N bytes, as on WSL's drives
 *     NO_LINKS=1       no hard links and no rename that refuses to replace, as in VirtualBox
 *     FAILING_LIST=X   reading a folder fails at an entry called X
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef _FORTIFY_SOURCE

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved names. */

static size_t shortened(size_t count)
{
    const char *longest = getenv("LONGEST_READ");
    return longest ? MIN(count, strtoul(longest, NULL, 10)) : count;
}

ssize_t read(int fd, void *bytes, size_t count)
{
    return syscall(SYS_read, fd, bytes, shortened(count));
}

ssize_t pread(int fd, void *bytes, size_t count, off_t offset)
{
    return syscall(SYS_pread64, fd, bytes, shortened(count), offset);
}

static int refuse(int error)
{
    errno = error;
    return -1;
}

int link(const char *from, const char *to)
{
    return getenv("NO_LINKS") ? refuse(EPERM)
                              : (int)syscall(SYS_linkat, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    return getenv("NO_LINKS") && flags != 0
               ? refuse(EINVAL)
               : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

struct dirent *readdir(DIR *folder)
{
    struct dirent *(*real)(DIR *) = (struct dirent * (*)(DIR *)) dlsym(RTLD_NEXT, "readdir");
    struct dirent *entry = real(folder);
    const char *failing = getenv("FAILING_LIST");
    if (!entry || !failing || strcmp(entry->d_name, failing) != 0)
        return entry;
    errno = EIO;
    return NULL;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
