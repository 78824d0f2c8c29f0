#include "sandbox/runner/filter.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stddef.h>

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

bool filter_install(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const int error = filter ? load_rules(filter) : -ENOMEM;
    seccomp_release(filter);
    errno = -error;
    return !error;
}
