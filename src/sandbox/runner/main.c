#include "sandbox/runner/main.h"

#include "sandbox/runner/run.h"

#include <err.h>
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/*
 * Namespaces keep a program from the machine's files, network and processes. This filter closes
 * what they leave open. A refused call fails with ENOSYS, as on a kernel that lacks it, since
 * libraries know how to do without then. Each rule has a line in tests/cli/sandbox.bats.
 */

#define REFUSE SCMP_ACT_ERRNO(ENOSYS)

#ifdef __s390__

enum { CLONE_FLAGS_ARGUMENT = 1 };

#else

enum { CLONE_FLAGS_ARGUMENT = 0 };

#endif

static const struct rule {
    int call;
    struct scmp_arg_cmp only_if; /* zeroed if the call is always refused */
} rules[] = {
    /* These make things that outlive their process, and could carry notes to the next case. */
    {.call = SCMP_SYS(shmget)},
    {.call = SCMP_SYS(semget)},
    {.call = SCMP_SYS(msgget)},
    {.call = SCMP_SYS(mq_open)},

    /* Keyrings belong to no namespace, so the user's own would be accessible. */
    {.call = SCMP_SYS(add_key)},
    {.call = SCMP_SYS(request_key)},
    {.call = SCMP_SYS(keyctl)},

    /* Such a file holds memory that counts neither as the program's nor as its scratch folder's. */
    {.call = SCMP_SYS(memfd_create)},

    /* Some kinds of socket, such as a virtual machine's link to its host, have no namespace. */
    {.call = SCMP_SYS(socket)},

    /* A ring does the work of other calls, sockets included, out of any filter's sight. */
    {.call = SCMP_SYS(io_uring_setup)},

    /* In a user namespace of its own, a program could mount a folder of any size. */
    {.call = SCMP_SYS(unshare)},
    {SCMP_SYS(clone), {CLONE_FLAGS_ARGUMENT, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}},

    /* Its flags are in memory, where a filter cannot read them. The C library then uses clone. */
    {.call = SCMP_SYS(clone3)},

    /* The runner has the program's user id, and if it were slowed it would notice nothing. */
    {.call = SCMP_SYS(setpriority)},
    {.call = SCMP_SYS(sched_setaffinity)},
    {.call = SCMP_SYS(sched_setscheduler)},
    {.call = SCMP_SYS(sched_setattr)},
    {.call = SCMP_SYS(ioprio_set)},

    /* Nor may its limits be lowered. Process 0 is the caller, which may change its own. */
    {SCMP_SYS(prlimit64), {0, SCMP_CMP_NE, 0, 0}},
};

/* Returns 0 or a negated errno, as libseccomp does. */
static int load_rules(scmp_filter_ctx filter)
{
    /* The calls of another architecture have other numbers, and would get past every rule. */
    int error = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    for (size_t i = 0; !error && i < sizeof rules / sizeof *rules; i++) {
        const unsigned conditions = rules[i].only_if.op ? 1 : 0;
        error =
            seccomp_rule_add_array(filter, REFUSE, rules[i].call, conditions, &rules[i].only_if);
    }
    return error ? error : seccomp_load(filter);
}

/* Makes them fail with ENOSYS, in this process and all that it starts. Sets errno on failure. */
static bool filter_install(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const int error = filter ? load_rules(filter) : -ENOMEM;
    seccomp_release(filter);
    errno = -error;
    return !error;
}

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

/*
 * ninegrid-runner: runs one command, once for each request, and reports what it used.
 *
 *   ninegrid judge --socket-- bwrap -> ninegrid-runner (process 1) --pipes-- the program
 *
 * A sandbox takes as long to start as ten runs, so one runner serves many cases. It is a program
 * of its own because a child's peak memory starts at the size of the process that forked it.
 * As process 1 it cannot be signalled from inside, and all in the sandbox dies with it.
 */

enum { MODE_ARGUMENT = 1, SHARED_ARGUMENT, COMMAND_ARGUMENT };

static void confine_self(const char *mode)
{
    /* Anywhere else, killing "every process" would mean the user's. */
    if (getpid() != 1)
        errx(EXIT_FAILURE, "not in a sandbox");
    if (strcmp(mode, RUNNER_MOUNTING) == 0)
        scratch_mount();
    /* The programs have our user id, and must not trace us or open our files. */
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || !filter_install())
        err(EXIT_FAILURE, "cannot filter system calls");
}

/* What the judge or its caller ignored or blocked must not reach the programs. */
static int reset_signals(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child, NULL);
    return signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* The programs inherit no open file of the judge's, but for the SHARED one if it is not -1. */
static void close_files_but(int shared)
{
    if (shared >= 0 && dup2(shared, SHARED_FD) < 0)
        err(EXIT_FAILURE, "the shared file");
    closefrom(shared >= 0 ? SHARED_FD + 1 : SHARED_FD);
}

static struct runner start(char *const argv[])
{
    close_files_but((int)strtol(argv[SHARED_ARGUMENT], NULL, 10));
    const struct runner runner = {
        .command = argv + COMMAND_ARGUMENT,
        .confined = strcmp(argv[MODE_ARGUMENT], RUNNER_UNCONFINED) != 0,
        .child_events = reset_signals(),
        .exec_error =
            mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0),
    };
    if (runner.child_events < 0 || runner.exec_error == MAP_FAILED ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        err(EXIT_FAILURE, "cannot start");
    if (access("/proc/thread-self/children", R_OK) != 0)
        err(EXIT_FAILURE, "cannot follow processes: /proc/thread-self/children");
    if (runner.confined)
        confine_self(argv[MODE_ARGUMENT]);
    return runner;
}

int main(int argc, char **argv)
{
    if (argc <= COMMAND_ARGUMENT)
        errx(EXIT_FAILURE, "this is a part of 'ninegrid judge', not a command");
    const struct runner runner = start(argv);
    const struct scratch scratch = scratch_open();
    struct outcome outcome = {0};
    struct limits limits;
    int files[2];
    bool wanted = message_send(JUDGE_FD, &outcome, sizeof outcome, &scratch.fd, 1);
    while (wanted && message_receive(JUDGE_FD, &limits, sizeof limits, files, 2)) {
        wanted = run_once(&runner, &limits, files[0], files[1], &outcome);
        close(files[0]);
        close(files[1]);
        outcome.left_traces = !scratch_is_untouched(&scratch);
        wanted = wanted && message_send(JUDGE_FD, &outcome, sizeof outcome, NULL, 0);
    }
    return EXIT_SUCCESS;
}
