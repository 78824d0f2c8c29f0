#include "judge/sandbox/runner/filter.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* All of these are little-endian, and have the flags of clone first. */
#if defined __x86_64__
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined __AARCH64EL__
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#elif defined __ARMEL__
#define NATIVE_ARCH AUDIT_ARCH_ARM
#elif defined __riscv && __riscv_xlen == 64
#define NATIVE_ARCH AUDIT_ARCH_RISCV64
#else
#define NATIVE_ARCH 0
#endif

/* Calls numbered from here are the x32 copies of the others. */
enum { FIRST_FOREIGN_CALL = 0x40000000 };

/* clang-format off */
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define TEST(test, value, skip_if, skip_else) BPF_JUMP(BPF_JMP | (test), value, skip_if, skip_else)
#define ALLOW BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS)
#define DENY(call) TEST(BPF_JEQ, SYS_##call, 0, 1), REFUSE
#define DENY_IF_FIRST_HAS(call, bits) \
    TEST(BPF_JEQ, SYS_##call, 0, 4), LOAD(args[0]), TEST(BPF_JSET, bits, 0, 1), REFUSE, ALLOW

static const struct sock_filter rules[] = {
    LOAD(arch), TEST(BPF_JEQ, NATIVE_ARCH, 1, 0), REFUSE,
    LOAD(nr), TEST(BPF_JGE, FIRST_FOREIGN_CALL, 0, 1), REFUSE,

    /* Things that outlive their process, or hold memory that is not counted. */
    DENY(shmget), DENY(semget), DENY(msgget), DENY(mq_open), DENY(memfd_create),
    DENY(add_key), DENY(request_key), DENY(keyctl),

    /* Some kinds of socket belong to no namespace, and io_uring can open them too. */
    DENY(socket), DENY(io_uring_setup),

    /* In a namespace of its own, a program could mount a folder of any size. */
    DENY(unshare), DENY(clone3), DENY_IF_FIRST_HAS(clone, CLONE_NEWUSER),

    /* Ways to hobble the runner, which has the same user id. */
    DENY(setpriority), DENY(sched_setaffinity), DENY(sched_setscheduler), DENY(sched_setattr),
    DENY(ioprio_set), DENY_IF_FIRST_HAS(prlimit64, ~0U),

    ALLOW,
};
/* clang-format on */

bool filter_install(void)
{
    const struct sock_fprog program = {sizeof rules / sizeof *rules, (struct sock_filter *)rules};
    errno = ENOTSUP;
    return NATIVE_ARCH != 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}
