#include "sandbox/runner/command.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIB = 1024, MAX_STACK_KIB = KIB * KIB };

/* The command starts with SOFT, and may raise it to HARD. Neither can pass our own hard limit. */
static void set_limit(int resource, rlim_t soft, rlim_t hard)
{
    struct rlimit limit;
    getrlimit((unsigned)resource, &limit);
    limit.rlim_max = MIN(hard, limit.rlim_max);
    limit.rlim_cur = MIN(soft, limit.rlim_max);
    setrlimit((unsigned)resource, &limit);
}

static void fix_limit(int resource, rlim_t value)
{
    set_limit(resource, value, value);
}

static void set_limits(const struct limits *limits, bool confined)
{
    /* Each thread reserves as much as the stack may take, so it cannot follow a huge limit. */
    set_limit(RLIMIT_STACK, MIN(limits->memory_kib, MAX_STACK_KIB) * KIB, RLIM_INFINITY);
    fix_limit(RLIMIT_CORE, 0);
    fix_limit(RLIMIT_FSIZE, (limits->file_mib ? limits->file_mib : SCRATCH_MAX_MIB) * KIB * KIB);
    fix_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    /* These three are watched instead, and the caller's shell must have no say in them. */
    fix_limit(RLIMIT_CPU, RLIM_INFINITY);
    fix_limit(RLIMIT_AS, RLIM_INFINITY);
    fix_limit(RLIMIT_DATA, RLIM_INFINITY);
    /* Outside a sandbox this would count all the user's processes. Inside, the runner is one. */
    if (confined)
        fix_limit(RLIMIT_NPROC, MAX_PROCESSES + 1);
}

void command_exec(const struct runner *runner, const struct limits *limits, const int streams[3])
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    for (int fd = 0; fd < 3; fd++)
        dup2(streams[fd], fd);
    set_limits(limits, runner->confined);
    execv(runner->command[0], runner->command);
    *runner->exec_error = errno;
    _exit(EXIT_FAILURE);
}
