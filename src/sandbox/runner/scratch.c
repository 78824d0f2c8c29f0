#include "sandbox/runner/scratch.h"

#include "sandbox/protocol.h"

#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <unistd.h>

static void write_setting(const char *path, const char *text)
{
    const int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || dprintf(fd, "%s", text) < 0)
        err(EXIT_FAILURE, "cannot bound the scratch folder: %s", path);
    close(fd);
}

static void keep_id(const char *map, unsigned id)
{
    char line[32];
    snprintf(line, sizeof line, "%u %u 1", id, id);
    write_setting(map, line);
}

/*
 * The right to mount comes with a new user namespace. The programs do not inherit it: their user
 * id is never 0, so they lose every capability when they are executed.
 */
void scratch_mount(void)
{
    const uid_t user = geteuid();
    const gid_t group = getegid();
    if (user == 0)
        errx(EXIT_FAILURE, "cannot bound the scratch folder as root");
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0)
        err(EXIT_FAILURE, "cannot bound the scratch folder");
    write_setting("/proc/self/setgroups", "deny");
    keep_id("/proc/self/uid_map", user);
    keep_id("/proc/self/gid_map", group);
    char options[32];
    snprintf(options, sizeof options, "mode=0755,size=%dm", SCRATCH_MAX_MIB);
    if (mount("tmpfs", SCRATCH_PATH, "tmpfs", MS_NOSUID | MS_NODEV, options) != 0 ||
        chdir(SCRATCH_PATH) != 0)
        err(EXIT_FAILURE, "cannot bound the scratch folder");
}

/* With its times set to 0, any change to the folder shows, however coarse the clock is. */
struct scratch scratch_open(void)
{
    struct scratch scratch = {.fd = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (scratch.fd < 0 || futimens(scratch.fd, (struct timespec[2]){{0}}) != 0 ||
        fstat(scratch.fd, &scratch.fresh) != 0)
        err(EXIT_FAILURE, "the scratch folder");
    return scratch;
}

bool scratch_is_untouched(const struct scratch *scratch)
{
    const struct stat *fresh = &scratch->fresh;
    struct stat now;
    return fstat(scratch->fd, &now) == 0 && now.st_mtime == 0 && now.st_size == fresh->st_size &&
           now.st_mode == fresh->st_mode && now.st_ctim.tv_sec == fresh->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == fresh->st_ctim.tv_nsec;
}
