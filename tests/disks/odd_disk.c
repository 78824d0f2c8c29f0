/*
 * A library to preload, that makes the disk behave as some do:
 *
 *     LONGEST_READ=N     no read gives more than N bytes, as on WSL's drives
 *     NO_LINKS=1         no hard links and no rename that refuses to replace, as in VirtualBox
 *     FAILING_LIST=X     reading a folder fails at an entry called X
 *     FAILING_RENAME=N   the Nth rename fails
 *
 * It can also interrupt the program at an exact point:
 *
 *     KILL_AT_WRITE=N    SIGKILL arrives just before the Nth write to a file that it opened
 *     KILL_AT_RENAME=N   SIGKILL arrives just before the Nth rename
 *     STOP_AT_RENAME=N   SIGSTOP arrives just before the Nth rename
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef _FORTIFY_SOURCE

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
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

static bool is_set_to(const char *variable, unsigned long number)
{
    const char *value = getenv(variable);
    return value && strtoul(value, NULL, 10) == number;
}

ssize_t write(int fd, const void *bytes, size_t count)
{
    static atomic_ulong writes;
    if (fd > STDERR_FILENO && is_set_to("KILL_AT_WRITE", ++writes))
        raise(SIGKILL);
    return syscall(SYS_write, fd, bytes, count);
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
    static atomic_ulong renames;
    if (getenv("NO_LINKS") && flags != 0)
        return refuse(EINVAL);
    const unsigned long number = ++renames;
    if (is_set_to("KILL_AT_RENAME", number))
        raise(SIGKILL);
    if (is_set_to("STOP_AT_RENAME", number))
        raise(SIGSTOP);
    if (is_set_to("FAILING_RENAME", number))
        return refuse(EIO);
    return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    return renameat2(from_folder, from, to_folder, to, 0);
}

int rename(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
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
